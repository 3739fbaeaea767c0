// `npm run bench [suite…]` runs the named files of bench/suites, or all. Each exports one async function.
import fs from 'node:fs';
import os from 'node:os';

const folder = new URL('suites/', import.meta.url);
const known = fs.readdirSync(folder).map((file) => file.replace(/\.mjs$/, ''));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = wanted.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no suite "${unknown}". There are: ${known.join(', ')}.`);

console.log(
  `${os.cpus().length} x ${os.cpus()[0].model}, Node ${process.version}. Medians; (Nx) is that contender's figure over ours.`,
);
for (const name of wanted) {
  console.log(`\n# ${name}`);
  await (await import(new URL(`${name}.mjs`, folder))).default();
}
