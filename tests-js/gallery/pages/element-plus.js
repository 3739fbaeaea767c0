import ElementPlus from 'element-plus';
import 'element-plus/dist/index.css';
import { createApp, reactive } from 'vue/dist/vue.esm-bundler.js';
import { COLOURS, COUNTRIES } from './data.js';

window.state = reactive({ name: 'old', quantity: 1, colours: ['Red'], volume: 0, gift: false, terms: false });

const template = `<el-form style="width: 480px">
  <el-form-item label="Name"><el-input v-model="state.name" /></el-form-item>
  <el-form-item label="Quantity"><el-input-number v-model="state.quantity" :max="10" /></el-form-item>
  <el-form-item label="Country"><el-select v-model="state.country"><el-option v-for="c in COUNTRIES" :value="c" /></el-select></el-form-item>
  <el-form-item label="Colours"><el-select v-model="state.colours" multiple><el-option v-for="c in COLOURS" :value="c" /></el-select></el-form-item>
  <el-form-item label="Delivery date"><el-date-picker v-model="state.date" value-format="YYYY-MM-DD" /></el-form-item>
  <el-form-item label="Gift wrap"><el-switch v-model="state.gift" /></el-form-item>
  <el-form-item label="Size"><el-radio-group v-model="state.size"><el-radio value="S">Small</el-radio><el-radio value="L">Large</el-radio></el-radio-group></el-form-item>
  <el-form-item label="Volume"><el-slider v-model="state.volume" /></el-form-item>
  <el-checkbox v-model="state.terms">I agree</el-checkbox>
</el-form>`;

createApp({ template, data: () => ({ state: window.state, COUNTRIES, COLOURS }) })
  .use(ElementPlus)
  .mount(document.body.appendChild(document.createElement('main')));
