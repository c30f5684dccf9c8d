import type { MissingLink } from '../../code/lookup.js';
import { fileNameOf, folderOf } from '../../core/paths.js';
import { mayBe } from './declares.js';

const ECOSYSTEMS = [
  /^(package\.json|deno\.jsonc?)$/,
  /^(pyproject\.toml|Pipfile|setup\.(py|cfg)|environment\.ya?ml|.*\.(txt|in))$/,
  /^go\.(mod|work)$/,
  /^Cargo\.toml$/,
];

function plain(name: string): string {
  return name.toLowerCase().replaceAll('_', '-');
}

/** Whether a manifest that a plan creates may govern the importing file, or be the package itself. */
export function mayProvide(
  created: string,
  { name, manifest, importer }: Extract<MissingLink, { kind: 'package' }>,
  isNamedElsewhere: () => boolean,
): boolean {
  const ecosystem = ECOSYSTEMS.find((it) => it.test(fileNameOf(manifest)));
  if (!ecosystem?.test(fileNameOf(created))) return false;
  const folder = folderOf(created).replace(/^\.\//, '');
  if (folder === '' || importer === null || mayBe(importer, folder)) return true;
  const own = plain(fileNameOf(folder.slice(0, -1)));
  return `-${plain(name).replace(/\W/g, '-')}-`.includes(`-${own}-`) || isNamedElsewhere();
}
