// Builds dist/: the Action, the CLI, and the tree-sitter files that ncc cannot bundle.
import { execFile } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { promisify } from 'node:util';
import { copyGrammars } from './grammars.js';

function ncc(entry: string, ...flags: string[]): Promise<unknown> {
  return promisify(execFile)(process.execPath, [
    'node_modules/@vercel/ncc/dist/ncc/cli.js',
    ...['build', `src/${entry}.ts`, '--out', `dist/${entry}`],
    ...['--license', 'licenses.txt', '--no-cache', ...flags],
  ]);
}

await rm('dist', { recursive: true, force: true });
// Parsing its own source is a good part of a short run of the CLI.
await Promise.all([ncc('action'), ncc('cli', '--minify'), copyGrammars('dist/grammars')]);
