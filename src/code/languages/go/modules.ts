import { posix } from 'node:path';
import { folderOf } from '../../../core/paths.js';
import { captured } from '../../../core/pattern.js';
import type { CodeFiles } from '../../files.js';
import type { Lookup, Module } from '../../lookup.js';
import { type Import, moduleAt } from '../../model.js';
import { unreadManifest } from '../../skip.js';
import type { Readers } from '../language.js';
import { field, lineOf, unquoted } from '../nodes.js';

const OWN_PACKAGE = '.';

interface GoModule {
  path: string;
  name: string;
  required: string[];
}

export const imports: Readers<Import> = {
  // The files of a package see each other's names.
  package_clause: (node) => [
    { line: lineOf(node), reference: moduleAt(OWN_PACKAGE), as: '*', reach: 'file' },
  ],
  import_spec(node) {
    const specifier = unquoted(field(node, 'path') ?? node);
    const name = field(node, 'name')?.text ?? posix.basename(specifier.replace(/\/v\d+$/, ''));
    return [
      {
        line: lineOf(node),
        reference: moduleAt(specifier),
        as: name === '.' ? '*' : name,
        reach: 'file',
      },
    ];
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

function isWithin(specifier: string, name: string): boolean {
  return `${specifier}/`.startsWith(`${name}/`);
}

export async function resolve(
  specifier: string,
  from: string | null,
  files: CodeFiles,
): Promise<Lookup<Module>> {
  if (specifier === OWN_PACKAGE) {
    return from === null
      ? { unknown: 'its package is not known' }
      : { found: { specifier, files: packageFiles(from, files), folder: folderOf(from) } };
  }
  const modules = await files.derived(goModules);
  const [nearest] =
    from === null
      ? modules.length === 1
        ? modules.map(({ path }) => path)
        : []
      : files.above(from, 'go.mod');
  const importer = modules.find(({ path }) => path === nearest);
  if (importer?.name === '') {
    files.skip(...unreadManifest(importer.path));
    return { unknown: 'its go.mod does not parse' };
  }
  const isStandard = !/^[^/]*\./.test(specifier);
  const [longest, ...others] = modules.filter(
    (it) =>
      isWithin(specifier, it.name) &&
      (!isStandard || !importer || it === importer || importer.required.includes(it.name)),
  );
  const own = importer && importer.name === longest?.name ? importer : longest;
  if (own !== importer && others.some(({ name }) => name === own?.name))
    return { unknown: 'several modules have its name' };
  if (
    importer?.required.some(
      (name) => isWithin(specifier, name) && name.length > (own?.name.length ?? 0),
    )
  ) {
    return { unknown: 'it is a dependency' };
  }
  if (own) {
    const folder = `${folderOf(own.path)}${specifier.slice(own.name.length + 1)}/`.replace(
      /^\/|(?<=\/)\/$/,
      '',
    );
    const sources = packageFiles(folder, files);
    if (sources.length > 0) return { found: { specifier, files: sources, folder } };
    return { absent: { kind: 'module', name: specifier, expected: [folder] } };
  }
  if (isStandard) return { unknown: 'it comes with Go' };
  if (!importer || files.above(importer.path, 'go.work').length > 0)
    return { unknown: 'no single go.mod governs it' };
  return {
    absent: {
      kind: 'package',
      name: specifier,
      importer: from,
      manifest: importer.path,
      declared: importer.required,
    },
  };
}
