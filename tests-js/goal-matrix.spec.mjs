import { JevBrowser } from '@tontoko/jev-browser';
import { expect, test } from './support/fixtures.mjs';
import { KINDS, mount, RECORDS } from './support/form-matrix.mjs';

for (const kind of Object.keys(KINDS)) {
  test(`a ${kind} form is saved once and read back`, async ({ page, site }) => {
    for (const noun of Object.keys(RECORDS)) {
      const { url, instruction, values, expected, saved } = mount(site, kind, noun);
      await page.goto(url);
      const jev = new JevBrowser({ page });
      const { reason, blockers } = await jev.run(instruction, { values }).finally(() => jev.close());
      const outcome = { reason, blockers: blockers.map(({ message }) => message), saved };
      expect.soft(outcome, noun).toEqual({ reason: 'ui-readback', blockers: [], saved: [expected] });
    }
  });
}
