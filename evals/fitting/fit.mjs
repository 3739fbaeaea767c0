// `npm run fit` observes the cases' pages, fits the ranker on them and rewrites its weights.
// Arguments name the sets whose misses are listed: outlines, sites, held-out.
import { run } from '../../scripts/shell.mjs';

const observations = 'target/fit/observed.jsonl';
run(process.execPath, ['evals/fitting/observe.mjs', observations]);
const example = ['run', '--release', '--package', 'jev-embedded', '--example', 'fit'];
run('cargo', [...example, '--', observations, 'crates/embedded/src/action/weights.json', ...process.argv.slice(2)]);
