import type { MissingLink } from '../../code/lookup.js';
import { isManifest } from '../../core/file-kinds.js';
import { fileNameOf, folderOf } from '../../core/paths.js';
import { captured, escapePattern } from '../../core/pattern.js';
import { lineInstalling } from '../../spec/search.js';
import { mayBe, namesItsFolder } from './declares.js';
import type { Effects } from './effects.js';
import type { SpecLine } from './table.js';

type Link<Kind> = Extract<MissingLink, { kind: Kind }>;

const ECOSYSTEMS = [
  /^(package\.json|deno\.jsonc?)$/,
  /^(pyproject\.toml|Pipfile|setup\.(py|cfg)|environment\.ya?ml|.*\.(txt|in))$/,
  /^go\.(mod|work)$/,
  /^Cargo\.toml$/,
  /^pubspec\.yaml$/,
];

/** After a name, these make a module that the code imports as it does a package. */
const OWN_MODULES = ['.rs', '/mod.rs', '.py', '/__init__.py'];

function plain(name: string): string {
  return name.toLowerCase().replaceAll('_', '-');
}

/** Whether a manifest that a plan creates may govern the importing file, or be the package itself. */
function mayProvide(
  created: string,
  { name, manifest, importer }: Link<'package'>,
  isNamedElsewhere: () => boolean,
): boolean {
  const ecosystem = ECOSYSTEMS.find((it) => it.test(fileNameOf(manifest)));
  if (!ecosystem?.test(fileNameOf(created))) return false;
  const folder = folderOf(created).replace(/^\.\//, '');
  if (folder === '' || importer === null || mayBe(importer, folder)) return true;
  const own = plain(fileNameOf(folder.slice(0, -1)));
  return `-${plain(name).replace(/\W/g, '-')}-`.includes(`-${own}-`) || isNamedElsewhere();
}

function lineRunning(effects: Effects, test: (words: string[]) => boolean): SpecLine | undefined {
  return effects.search(({ commands }) => commands.find(({ words }) => test(words))?.line);
}

export function makesModule({ expected }: Link<'module'>, effects: Effects): SpecLine | undefined {
  const names = expected.map(fileNameOf).filter((it) => it && !namesItsFolder(it));
  // As in `npx shadcn add dialog`.
  const generates = (words: string[]): boolean =>
    words[0] !== 'git' &&
    words.some((it) => /^(add|g|generate)$/.test(it)) &&
    words.some((it) => names.includes(it));
  return (
    [...expected, ...names].map((it) => effects.writes(it)).find(Boolean) ??
    lineRunning(effects, generates)
  );
}

export function installsPackage(link: Link<'package'>, effects: Effects): SpecLine | undefined {
  const { name, manifest } = link;
  const isNamed = (): boolean =>
    !!(
      effects.mentions(name) ??
      effects.writes(`${name}/`) ??
      effects.proposes(
        ({ files, text }) => files.some(isManifest) && plain(text).includes(plain(name)),
      )
    );
  const listed = new RegExp(`^${escapePattern(plain(name))}(\\.workspace)? *=`, 'm');
  // Go adds what the code imports, and a package brings others along.
  const tidies = (words: string[]): boolean =>
    manifest.endsWith('go.mod') && /^go (get|mod)\b/.test(words.join(' '));
  // `go.mod` lists the module, of which the import is one package.
  const requires = (text: string): boolean =>
    captured(text, /(?<!\S)(\S+) v\d/g).some((module) => `${name}/`.startsWith(`${module}/`));
  return (
    effects.proposes(({ files, text }) => files.some(isManifest) && requires(text)) ??
    effects.search((document) => lineInstalling(document, name)) ??
    lineRunning(effects, tidies) ??
    effects.newManifests().find((row) => mayProvide(row.name, link, isNamed))?.by ??
    effects.proposes(({ files, text }) => files.some(isManifest) && listed.test(plain(text))) ??
    OWN_MODULES.map((it) => effects.writes(name + it)).find(Boolean)
  );
}
