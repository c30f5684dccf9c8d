import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

interface Module {
  name?: string;
  modules?: Module[];
}

function packagesIn({ name, modules = [] }: Module): string[] {
  const folder = name?.match(/node_modules\/(?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+/)?.[0];
  return [...(folder ? [folder] : []), ...modules.flatMap(packagesIn)];
}

function notice(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, license } = JSON.parse(read('package.json'));
  const files = readdirSync(folder).filter((file) => /^(licen[sc]e|notice)/i.test(file));
  return [`${name}\n${license}`, ...files.sort().map(read)].join('\n\n');
}

/** From webpack's statistics, since ncc's own `--license` keeps only the last chunk's packages. */
export function licencesOf(statistics: Module): string {
  // ncc's runtime is a few generated lines; the package holds the notices of its own bundle.
  const folders = new Set(
    packagesIn(statistics).filter((folder) => !folder.endsWith('@vercel/ncc')),
  );
  return `${[...folders]
    .sort()
    .map(notice)
    .join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
