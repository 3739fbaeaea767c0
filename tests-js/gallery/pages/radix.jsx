import * as R from 'radix-ui';
import { COUNTRIES } from './data.js';
import { mount, useShared } from './react-kit.jsx';

const box = { width: 24, height: 24 };
const sheet = { background: 'white', border: '1px solid' };

mount(() => {
  const share = (name, initial) => useShared(name, initial)[1];
  const [setCountry, setTerms, setWifi, setPlan] = [share('country'), share('terms'), share('wifi'), share('plan')];
  const [setPrice, setTab, setPanel, setCommand, setBold] = [
    share('price'),
    share('tab'),
    share('panel'),
    share('command'),
    share('bold'),
  ];
  return (
    <form style={{ display: 'grid', gap: 12, width: 300 }}>
      <label htmlFor="country">Country</label>
      <R.Select.Root onValueChange={setCountry}>
        <R.Select.Trigger id="country">
          <R.Select.Value placeholder="Pick one" />
        </R.Select.Trigger>
        <R.Select.Portal>
          <R.Select.Content style={sheet}>
            <R.Select.Viewport>
              {COUNTRIES.map((item) => (
                <R.Select.Item key={item} value={item}>
                  <R.Select.ItemText>{item}</R.Select.ItemText>
                </R.Select.Item>
              ))}
            </R.Select.Viewport>
          </R.Select.Content>
        </R.Select.Portal>
      </R.Select.Root>
      <div>
        <R.Checkbox.Root id="terms" style={box} onCheckedChange={setTerms} />
        <label htmlFor="terms">Accept terms</label>
      </div>
      <div>
        <R.Switch.Root id="wifi" style={box} defaultChecked onCheckedChange={setWifi} />
        <label htmlFor="wifi">Wi-Fi</label>
      </div>
      <R.RadioGroup.Root aria-label="Plan" onValueChange={setPlan}>
        {['Free', 'Pro'].map((item) => (
          <span key={item}>
            <R.RadioGroup.Item id={item} value={item} style={box} />
            <label htmlFor={item}>{item}</label>
          </span>
        ))}
      </R.RadioGroup.Root>
      <R.Slider.Root
        max={1000}
        step={5}
        defaultValue={[100]}
        onValueChange={([next]) => setPrice(next)}
        style={{ position: 'relative', display: 'flex', height: 24 }}
      >
        <R.Slider.Thumb aria-label="Price" style={{ ...box, ...sheet, display: 'block' }} />
      </R.Slider.Root>
      <R.Tabs.Root defaultValue="Overview" onValueChange={setTab}>
        <R.Tabs.List>
          {['Overview', 'Billing'].map((item) => (
            <R.Tabs.Trigger key={item} value={item}>
              {item}
            </R.Tabs.Trigger>
          ))}
        </R.Tabs.List>
      </R.Tabs.Root>
      <R.Accordion.Root type="single" collapsible defaultValue="more" onValueChange={setPanel}>
        <R.Accordion.Item value="more">
          <R.Accordion.Trigger>Advanced</R.Accordion.Trigger>
          <R.Accordion.Content>More</R.Accordion.Content>
        </R.Accordion.Item>
      </R.Accordion.Root>
      <R.DropdownMenu.Root>
        <R.DropdownMenu.Trigger>Actions</R.DropdownMenu.Trigger>
        <R.DropdownMenu.Portal>
          <R.DropdownMenu.Content style={sheet}>
            <R.DropdownMenu.Item onSelect={() => setCommand('archive')}>Archive</R.DropdownMenu.Item>
          </R.DropdownMenu.Content>
        </R.DropdownMenu.Portal>
      </R.DropdownMenu.Root>
      <R.ContextMenu.Root>
        <R.ContextMenu.Trigger>report.pdf</R.ContextMenu.Trigger>
        <R.ContextMenu.Portal>
          <R.ContextMenu.Content style={sheet}>
            <R.ContextMenu.Item onSelect={() => setCommand('rename')}>Rename</R.ContextMenu.Item>
          </R.ContextMenu.Content>
        </R.ContextMenu.Portal>
      </R.ContextMenu.Root>
      <R.Toggle.Root onPressedChange={setBold}>Bold</R.Toggle.Root>
    </form>
  );
});
