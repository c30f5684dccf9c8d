import { posix } from 'node:path';
import { folderOf, isUnder } from '../../../core/paths.js';
import { captured } from '../../../core/pattern.js';
import type { CodeFiles } from '../../files.js';
import { type Import, moduleAt } from '../../model.js';
import { unreadManifest } from '../../skip.js';
import type { Readers, Resolve } from '../language.js';
import { field, importing, unquoted } from '../nodes.js';

const OWN_PACKAGE = '.';

interface GoModule {
  path: string;
  name: string;
  required: string[];
}

export const imports: Readers<Import> = {
  // The files of a package see each other's names.
  package_clause: (node) => importing(node, moduleAt(OWN_PACKAGE), '*'),
  import_spec(node) {
    const specifier = unquoted(field(node, 'path') ?? node);
    const name = field(node, 'name')?.text ?? posix.basename(specifier.replace(/\/v\d+$/, ''));
    return importing(node, moduleAt(specifier), name === '.' ? '*' : name);
  },
};

/** Of the package that holds this file, with its tests. */
export function packageFiles(path: string, files: CodeFiles): string[] {
  return files.index.filesIn(folderOf(path)).filter((it) => it.endsWith('.go'));
}

async function goModules(files: CodeFiles): Promise<GoModule[]> {
  const modules = files.named('go.mod').map(async (path) => {
    const text = (await files.text(path)) ?? '';
    const [, name = ''] = /^module\s+"?([^\s"]+)/m.exec(text) ?? [];
    const required = captured(text, /(\S+)\s+(?:v\d|=>)/g);
    return { path, name, required };
  });
  return (await Promise.all(modules)).sort((a, b) => b.name.length - a.name.length);
}

export const resolve: Resolve = async (specifier, from, files) => {
  if (specifier === OWN_PACKAGE) {
    return from === null
      ? { unknown: 'its package is not known' }
      : { found: { specifier, files: packageFiles(from, files), folder: folderOf(from) } };
  }
  const modules = await files.derived(goModules);
  const only = modules.length === 1 ? modules[0]?.path : undefined;
  const nearest = from === null ? only : files.above(from, 'go.mod')[0];
  const importer = modules.find(({ path }) => path === nearest);
  if (importer?.name === '') {
    files.skip(...unreadManifest(importer.path));
    return { unknown: 'its go.mod does not parse' };
  }
  const isStandard = !/^[^/]*\./.test(specifier);
  const [longest, ...others] = modules.filter(
    (it) =>
      isUnder(it.name, specifier) &&
      (!isStandard || !importer || it === importer || importer.required.includes(it.name)),
  );
  const own = importer && importer.name === longest?.name ? importer : longest;
  if (own !== importer && others.some(({ name }) => name === own?.name))
    return { unknown: 'several modules have its name' };
  const declared = importer?.required ?? [];
  if (declared.some((name) => isUnder(name, specifier) && name.length > (own?.name.length ?? 0)))
    return { unknown: 'it is a dependency' };
  if (own) {
    const folder = folderOf(own.path) + `${specifier}/`.slice(own.name.length + 1);
    const sources = packageFiles(folder, files);
    if (sources.length > 0) return { found: { specifier, files: sources, folder } };
    return { absent: { kind: 'module', name: specifier, expected: [folder] } };
  }
  if (isStandard) return { unknown: 'it comes with Go' };
  if (!importer || files.above(importer.path, 'go.work').length > 0)
    return { unknown: 'no single go.mod governs it' };
  const manifest = importer.path;
  return { absent: { kind: 'package', name: specifier, importer: from, manifest, declared } };
};
