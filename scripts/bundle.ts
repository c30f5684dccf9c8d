// Builds dist/: the Action, the CLI, and the tree-sitter files that ncc cannot bundle.
import { execFile } from 'node:child_process';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { copyGrammars } from './grammars.js';
import { licencesOf } from './licences.js';

async function ncc(entry: string, ...flags: string[]): Promise<void> {
  const statistics = `dist/${entry}.stats.json`;
  await promisify(execFile)(process.execPath, [
    'node_modules/@vercel/ncc/dist/ncc/cli.js',
    ...['build', `src/${entry}.ts`, '--out', `dist/${entry}`],
    ...['--stats-out', statistics, '--no-cache', ...flags],
  ]);
  const licences = licencesOf(JSON.parse(await readFile(statistics, 'utf8')));
  await writeFile(`dist/${entry}/licenses.txt`, licences);
  await rm(statistics);
}

await rm('dist', { recursive: true, force: true });
// Parsing its own source is a good part of a short run of the CLI.
await Promise.all([ncc('action'), ncc('cli', '--minify'), copyGrammars('dist/grammars')]);
