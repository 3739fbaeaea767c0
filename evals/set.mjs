// Runs every check on an outside evaluation set: a folder with sites.mjs, its cases and score.mjs.
import path from 'node:path';
import { attempt } from '../scripts/shell.mjs';

export function checkSet(folder) {
  const env = { ...process.env, JEV_EVAL_SET: path.resolve(folder) };
  const checks = [
    [path.resolve(folder, 'score.mjs')],
    ['evals/roles.mjs', env.JEV_EVAL_SET],
    ['node_modules/@playwright/test/cli.js', 'test', '--config=evals'],
  ];
  return checks.map((args) => attempt(process.execPath, args, { env })).every(Boolean);
}
