import { posix } from 'node:path';
import type { CodeFiles } from '../../files.js';
import type { Lookup, Module } from '../../lookup.js';

const EXTENSIONS = ['.ts', '.tsx', '.d.ts', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs'];
const OF_A_PLATFORM = ['.native', '.ios', '.web'].flatMap((it) => [`${it}.tsx`, `${it}.ts`]);
const OTHER_EXTENSIONS = ['.json', '.vue', '.svelte', ...OF_A_PLATFORM];

/** The files that a path may mean, best first. `./a.js` may be written for `a.ts`, and `./a.mjs` for `a.mts`. */
export function filesFor(path: string): string[] {
  const [written = '', kind] = /\.([cm])?jsx?$|\/$/.exec(path) ?? [];
  const stem = path.slice(0, path.length - written.length);
  const own = kind ? [`.${kind}ts`, `.d.${kind}ts`, written] : [];
  const extensions = [...own, ...EXTENSIONS, ...OTHER_EXTENSIONS];
  return [
    ...(written ? [] : [path]),
    ...(written === '/' ? [] : extensions.map((extension) => stem + extension)),
    ...extensions.map((extension) => posix.join(stem, `index${extension}`)),
  ];
}

/** The module at the first of these paths that has one. */
export function moduleAmong(specifier: string, paths: string[], files: CodeFiles): Lookup<Module> {
  const expected = paths.flatMap(filesFor);
  const file = expected.find((path) => files.has(path));
  if (file) return { found: { specifier, files: [file] } };
  const isOutside = (path: string): boolean =>
    /^\.\.\/|(^|\/)node_modules\//.test(path) || files.has(posix.join(path, 'package.json'));
  if (paths.some(isOutside)) return { unknown: 'it is outside the sources' };
  return { absent: { kind: 'module', name: specifier, expected } };
}

/** Which condition or project applies is the build's to say, so a name of any of their files will do. */
export function moduleOfAny(
  specifier: string,
  choices: string[][],
  files: CodeFiles,
): Lookup<Module> {
  const found = choices
    .map((paths) => moduleAmong(specifier, paths, files))
    .flatMap((it) => ('found' in it ? it.found.files : []));
  return found.length > 0
    ? { found: { specifier, files: [...new Set(found)] } }
    : moduleAmong(specifier, choices.flat(), files);
}
