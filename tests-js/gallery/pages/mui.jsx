import * as M from '@mui/material';
import { DatePicker, LocalizationProvider, TimeField } from '@mui/x-date-pickers';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { SimpleTreeView, TreeItem } from '@mui/x-tree-view';
import { useState } from 'react';
import { COLOURS, COUNTRIES } from './data.js';
import { mount, useShared } from './react-kit.jsx';

function Choice({ label, labels, initial }) {
  const [value, set] = useShared(label, initial);
  return (
    <M.FormControl>
      <M.InputLabel id={label}>{label}</M.InputLabel>
      <M.Select
        labelId={label}
        label={label}
        value={value}
        multiple={Array.isArray(initial)}
        onChange={(event) => set(event.target.value)}
      >
        {labels.map((item) => (
          <M.MenuItem key={item} value={item}>
            {item}
          </M.MenuItem>
        ))}
      </M.Select>
    </M.FormControl>
  );
}

function Completing({ label, labels, initial }) {
  const [value, set] = useShared(label, initial);
  const input = (params) => <M.TextField {...params} label={label} />;
  return (
    <M.Autocomplete
      options={labels}
      value={value}
      multiple={Array.isArray(initial)}
      onChange={(_, next) => set(next)}
      renderInput={input}
    />
  );
}

mount(() => {
  const [name, setName] = useShared('name', 'old');
  const [terms, setTerms] = useShared('terms', false);
  const [dark, setDark] = useShared('dark', true);
  const [plan, setPlan] = useShared('plan', 'Free');
  const [volume, setVolume] = useShared('volume', 10);
  const [stars, setStars] = useShared('stars', 1);
  const [tab, setTab] = useShared('tab', 0);
  const [open, setOpen] = useShared('open', false);
  const [align, setAlign] = useShared('align', 'Left');
  const [, setCommand] = useShared('command', null);
  const [, setDate] = useShared('date', null);
  const [, setTime] = useShared('time', null);
  const [expanded, setExpanded] = useShared('expanded', []);
  const [anchor, setAnchor] = useState(null);
  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <M.Stack spacing={2} sx={{ width: 420, m: 3 }}>
        <M.TextField label="Name" required value={name} onChange={(event) => setName(event.target.value)} />
        <Choice label="Country" labels={COUNTRIES} initial="" />
        <Choice label="Colours" labels={COLOURS} initial={['Red']} />
        <Completing label="Destination" labels={COUNTRIES} initial="Japan" />
        <Completing label="Tags" labels={COLOURS} initial={['Green']} />
        <M.FormControlLabel
          label="I accept the terms"
          control={<M.Checkbox checked={terms} onChange={(_, on) => setTerms(on)} />}
        />
        <M.FormControlLabel label="Dark mode" control={<M.Switch checked={dark} onChange={(_, on) => setDark(on)} />} />
        <M.FormLabel id="plan">Plan</M.FormLabel>
        <M.RadioGroup row aria-labelledby="plan" value={plan} onChange={(_, next) => setPlan(next)}>
          {['Free', 'Pro'].map((item) => (
            <M.FormControlLabel key={item} value={item} label={item} control={<M.Radio />} />
          ))}
        </M.RadioGroup>
        <M.Slider aria-label="Volume" value={volume} onChange={(_, next) => setVolume(next)} />
        <M.Rating value={stars} onChange={(_, next) => setStars(next)} />
        <M.Tabs value={tab} onChange={(_, next) => setTab(next)}>
          <M.Tab label="Overview" />
          <M.Tab label="Billing" />
        </M.Tabs>
        <M.Accordion expanded={open} onChange={(_, next) => setOpen(next)}>
          <M.AccordionSummary>Advanced</M.AccordionSummary>
          <M.AccordionDetails>More</M.AccordionDetails>
        </M.Accordion>
        <M.ToggleButtonGroup exclusive aria-label="Alignment" value={align} onChange={(_, next) => setAlign(next)}>
          {['Left', 'Centre'].map((item) => (
            <M.ToggleButton key={item} value={item}>
              {item}
            </M.ToggleButton>
          ))}
        </M.ToggleButtonGroup>
        <M.Button aria-haspopup="true" onClick={(event) => setAnchor(event.currentTarget)}>
          Actions
        </M.Button>
        <M.Menu anchorEl={anchor} open={!!anchor} onClose={() => setAnchor(null)}>
          {['Archive', 'Duplicate'].map((item) => (
            <M.MenuItem key={item} onClick={() => [setCommand(item), setAnchor(null)]}>
              {item}
            </M.MenuItem>
          ))}
        </M.Menu>
        <DatePicker label="Start date" onChange={(next) => setDate(next?.format('YYYY-MM-DD'))} />
        <TimeField label="Start time" onChange={(next) => setTime(next?.format('HH:mm'))} />
        <SimpleTreeView expandedItems={expanded} onExpandedItemsChange={(_, next) => setExpanded(next)}>
          <TreeItem itemId="docs" label="Documents">
            <TreeItem itemId="cv" label="CV" />
          </TreeItem>
        </SimpleTreeView>
      </M.Stack>
    </LocalizationProvider>
  );
});
