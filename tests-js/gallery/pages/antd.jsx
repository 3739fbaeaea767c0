import * as A from 'antd';
import { COLOURS, COUNTRIES, options, ROOMS } from './data.js';
import { mount, useShared } from './react-kit.jsx';

const TREE = [{ title: 'Documents', key: 'docs', children: [{ title: 'CV', key: 'cv' }] }];

mount(() => {
  const [, setTab] = useShared('tab', 'a');
  const [, setPanels] = useShared('panels', []);
  const [, setCommand] = useShared('command', null);
  const [, setExpanded] = useShared('expanded', []);
  const [, setFile] = useShared('file', null);
  const [, setPage] = useShared('page', 1);
  const share = (_, values) => Object.assign(window.state, values, { date: values.date?.format('YYYY-MM-DD') });
  const item = (name, label, control, valuePropName) => (
    <A.Form.Item {...{ name, label, valuePropName }}>{control}</A.Form.Item>
  );
  return (
    <A.Form
      name="order"
      style={{ width: 480, margin: 24 }}
      onValuesChange={share}
      initialValues={{ colours: ['v0'], ship: 'v1' }}
    >
      {item('email', 'Email', <A.Input allowClear />)}
      {item('secret', 'Password', <A.Input.Password />)}
      {item('quantity', 'Quantity', <A.InputNumber min={1} max={10} />)}
      {item('country', 'Country', <A.Select options={options(COUNTRIES)} />)}
      {item(
        'ship',
        'Ship to',
        <A.Select allowClear showSearch={{ optionFilterProp: 'label' }} options={options([...ROOMS, ...COUNTRIES])} />,
      )}
      {item('room', 'Room', <A.Select options={options(ROOMS)} />)}
      {item('colours', 'Colours', <A.Select mode="multiple" options={options(COLOURS)} />)}
      {item('city', 'City', <A.AutoComplete options={[{ value: 'Lisbon' }, { value: 'Porto' }]} />)}
      {item('date', 'Delivery date', <A.DatePicker />)}
      {item('gift', 'Gift wrap', <A.Switch />)}
      {item('terms', '', <A.Checkbox>I agree</A.Checkbox>, 'checked')}
      {item('size', 'Size', <A.Radio.Group optionType="button" options={['Small', 'Large']} />)}
      {item('volume', 'Volume', <A.Slider />)}
      {item('period', 'Period', <A.Segmented options={['Daily', 'Weekly']} />)}
      {item('code', 'Code', <A.Input.OTP length={4} />)}
      <A.Upload beforeUpload={({ name }) => !!setFile(name)}>
        <A.Button>Attach receipt</A.Button>
      </A.Upload>
      <A.Tabs
        onChange={setTab}
        items={[
          { key: 'a', label: 'Overview' },
          { key: 'b', label: 'Billing' },
        ]}
      />
      <A.Collapse onChange={setPanels} items={[{ key: 'more', label: 'Advanced', children: 'More' }]} />
      <A.Dropdown
        trigger={['click']}
        menu={{ items: [{ key: 'archive', label: 'Archive' }], onClick: ({ key }) => setCommand(key) }}
      >
        <A.Button>Actions</A.Button>
      </A.Dropdown>
      <A.Tree treeData={TREE} onExpand={setExpanded} />
      <A.Pagination total={50} onChange={setPage} />
    </A.Form>
  );
});
