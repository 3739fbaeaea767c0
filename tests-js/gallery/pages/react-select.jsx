import DatePicker from 'react-datepicker';
import 'react-datepicker/dist/react-datepicker.css';
import Select from 'react-select';
import AsyncSelect from 'react-select/async';
import { COLOURS, COUNTRIES, isoDay, options } from './data.js';
import { mount, useShared } from './react-kit.jsx';

const CITIES = options(['Lisbon, Portugal', 'Porto, Portugal', 'Porto Alegre, Brazil']);
const lookUp = (text, done) => void setTimeout(() => done(CITIES.filter(({ label }) => label.includes(text))), 600);
const share = (name) => (chosen) => {
  window.state[name] = Array.isArray(chosen) ? chosen.map(({ label }) => label) : (chosen?.label ?? null);
};

mount(() => {
  const [date, setDate] = useShared('picked', null);
  window.state.date = isoDay(date);
  return (
    <form style={{ width: 400 }}>
      <label htmlFor="country">Country</label>
      <Select inputId="country" options={options(COUNTRIES)} onChange={share('country')} />
      <div>
        <div>Region</div>
        <Select isSearchable={false} options={options(['North', 'South'])} onChange={share('region')} />
      </div>
      <label htmlFor="colours">Colours</label>
      <Select
        inputId="colours"
        isMulti
        options={options(COLOURS)}
        defaultValue={options(COLOURS).slice(0, 1)}
        onChange={share('colours')}
      />
      <label htmlFor="city">City</label>
      <AsyncSelect inputId="city" loadOptions={lookUp} onChange={share('city')} />
      <label htmlFor="due">Due date</label>
      <DatePicker id="due" selected={date} onChange={setDate} dateFormat="dd/MM/yyyy" placeholderText="DD/MM/YYYY" />
    </form>
  );
});
