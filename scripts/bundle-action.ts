import { execFile } from 'node:child_process';
import { readFile, rm } from 'node:fs/promises';
import { promisify } from 'node:util';

/** Of webpack's statistics. */
interface Module {
  name?: string;
  modules?: Module[];
}

function filesIn({ name, modules = [] }: Module): string[] {
  return [name ?? '', ...modules.flatMap(filesIn)];
}

/** Gives the bundled files, since ncc's own `--license` keeps only the last chunk's packages. */
export async function bundleAction(folder: string): Promise<string[]> {
  const statistics = `${folder}/statistics.json`;
  await promisify(execFile)(process.execPath, [
    'node_modules/@vercel/ncc/dist/ncc/cli.js',
    ...['build', 'src/action.ts', '--out', folder, '--stats-out', statistics, '--no-cache'],
    // `npm run typecheck` checks the types.
    '--transpile-only',
  ]);
  const files = filesIn(JSON.parse(await readFile(statistics, 'utf8')));
  await rm(statistics);
  // ncc's runtime is a few generated lines; the package holds the notices of its own bundle.
  return files.filter((file) => !file.includes('@vercel/ncc'));
}
