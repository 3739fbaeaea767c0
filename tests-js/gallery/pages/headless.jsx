// React Aria, Headless UI and Mantine.
import * as H from '@headlessui/react';
import * as M from '@mantine/core';
import '@mantine/core/styles.css';
import { DatePickerInput } from '@mantine/dates';
import '@mantine/dates/styles.css';
import * as A from 'react-aria-components';
import { COLOURS, COUNTRIES } from './data.js';
import { mount, useShared } from './react-kit.jsx';

const sheet = { background: 'white', border: '1px solid' };
const items = COUNTRIES.map((item) => (
  <A.ListBoxItem key={item} id={item}>
    {item}
  </A.ListBoxItem>
));
const list = (
  <A.Popover style={sheet}>
    <A.ListBox>{items}</A.ListBox>
  </A.Popover>
);
const share = (name) => (value) => {
  window.state[name] = value;
};

mount(() => {
  const [owner, setOwner] = useShared('owner', 'Japan');
  const [alerts, setAlerts] = useShared('alerts', false);
  return (
    <M.MantineProvider>
      <M.Stack w={420} m="md">
        <A.Select onChange={share('country')}>
          <A.Label>Country</A.Label>
          <A.Button>
            <A.SelectValue />
          </A.Button>
          {list}
        </A.Select>
        <A.ComboBox onChange={share('origin')}>
          <A.Label>Origin</A.Label>
          <A.Input />
          <A.Button>▼</A.Button>
          {list}
        </A.ComboBox>
        <A.DateField onChange={(date) => share('born')(date?.toString())}>
          <A.Label>Born</A.Label>
          <A.DateInput>{(segment) => <A.DateSegment segment={segment} />}</A.DateInput>
        </A.DateField>
        <A.NumberField onChange={share('price')} formatOptions={{ style: 'currency', currency: 'USD' }}>
          <A.Label>Price</A.Label>
          <A.Input />
        </A.NumberField>
        <A.Switch onChange={share('wifi')}>Wi-Fi</A.Switch>
        <A.Slider onChange={share('opacity')}>
          <A.Label>Opacity</A.Label>
          <A.SliderTrack style={{ height: 20 }}>
            <A.SliderThumb style={{ width: 20, height: 20, top: 10, ...sheet }} />
          </A.SliderTrack>
        </A.Slider>
        <H.Field>
          <H.Label>Owner</H.Label>
          <H.Listbox value={owner} onChange={setOwner}>
            <H.ListboxButton>{owner}</H.ListboxButton>
            <H.ListboxOptions anchor="bottom" style={sheet}>
              {COUNTRIES.map((item) => (
                <H.ListboxOption key={item} value={item}>
                  {item}
                </H.ListboxOption>
              ))}
            </H.ListboxOptions>
          </H.Listbox>
        </H.Field>
        <H.Field>
          <H.Label>Reviewer</H.Label>
          <H.Combobox onChange={share('reviewer')}>
            <H.ComboboxInput />
            <H.ComboboxOptions anchor="bottom" style={sheet}>
              {COUNTRIES.map((item) => (
                <H.ComboboxOption key={item} value={item}>
                  {item}
                </H.ComboboxOption>
              ))}
            </H.ComboboxOptions>
          </H.Combobox>
        </H.Field>
        <H.Field>
          <H.Switch checked={alerts} onChange={setAlerts} style={{ width: 40, height: 20 }} />
          <H.Label>Alerts</H.Label>
        </H.Field>
        <M.Select label="Market" data={COUNTRIES} defaultValue="Spain" onChange={share('market')} />
        <M.MultiSelect label="Colours" data={COLOURS} defaultValue={['Red']} onChange={share('colours')} />
        <M.NumberInput label="Seats" max={20} onChange={share('seats')} />
        <DatePickerInput label="Renewal" defaultDate="2027-01-10" onChange={share('renewal')} />
        <M.SegmentedControl data={['Daily', 'Weekly']} onChange={share('period')} />
        <M.Input.Wrapper label="PIN">
          <M.PinInput onChange={share('pin')} />
        </M.Input.Wrapper>
        <M.Input.Wrapper label="Zoom">
          <M.Slider onChange={share('zoom')} />
        </M.Input.Wrapper>
      </M.Stack>
    </M.MantineProvider>
  );
});
