// Builds dist/: the Action, the CLI, and the tree-sitter files that ncc cannot bundle.
import { execFile } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { promisify } from 'node:util';
import { copyGrammars } from './grammars.js';

const ncc = (entry) =>
  promisify(execFile)(process.execPath, [
    'node_modules/@vercel/ncc/dist/ncc/cli.js',
    ...['build', `src/${entry}.ts`, '--out', `dist/${entry}`],
    ...['--license', 'licenses.txt', '--no-cache'],
  ]);

await rm('dist', { recursive: true, force: true });
await Promise.all([ncc('action'), ncc('cli'), copyGrammars('dist/grammars')]);
