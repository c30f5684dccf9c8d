import type { Node } from 'web-tree-sitter';
import * as z from 'zod/mini';
import { captured } from '../../../core/pattern.js';
import type { CodeFiles } from '../../files.js';
import { readJson, table } from '../../manifest.js';
import { type Import, moduleAt } from '../../model.js';
import { namespacesOf, type NamespaceSystem } from '../classes/namespaces.js';
import type { Readers } from '../language.js';
import { children, field, importing } from '../nodes.js';
import { referenceAt } from './definitions.js';

const autoload = z.optional(z.object({ 'psr-4': table, 'psr-0': table }));
const composerSchema = z.object({
  autoload,
  'autoload-dev': autoload,
  require: table,
  'require-dev': table,
});

function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}

/** The prefixes that Composer loads from this repository, and the packages that it fetches. */
async function composerOf(files: CodeFiles): Promise<Record<'prefixes' | 'packages', string[]>> {
  const texts = await Promise.all(files.named('composer.json').map((path) => files.text(path)));
  const manifests = texts.flatMap((text) => readJson(text, composerSchema) ?? []);
  return {
    prefixes: manifests
      .flatMap((it) => [it.autoload, it['autoload-dev']])
      .flatMap((it) => Object.keys({ ...it?.['psr-4'], ...it?.['psr-0'] }))
      .flatMap((it) => (it === '' ? [] : it.replace(/\\?$/, '\\'))),
    packages: manifests.flatMap((it) => Object.keys({ ...it.require, ...it['require-dev'] })),
  };
}

const isShared: NamespaceSystem['isShared'] = async (known, wanted, files, isBeside) => {
  const { prefixes, packages } = await files.derived(composerOf);
  if (!isBeside && !prefixes.some((it) => `${known}\\`.startsWith(it))) return true;
  // Magento writes factories and proxies into the project's namespaces.
  if (packages.some((it) => it.startsWith('magento/'))) return true;
  const [vendor = '', ...parts] = wanted.split('\\').map(plain);
  // `Shop\App\Core` is not the library `shop/app-tax`.
  const own = prefixes.find((it) => `${wanted}\\`.startsWith(it))?.split('\\') ?? [];
  const telling = parts.slice(Math.max(0, own.length - 3));
  return packages.some((it) => {
    const [owner = '', name = ''] = it.split('/').map(plain);
    return owner === vendor && telling.some((part) => name.includes(part));
  });
};

export const namespaces = namespacesOf({
  noun: 'namespace',
  separator: '\\',
  extensions: ['php'],
  declaredIn: (text) =>
    captured(text, /^(?:<\?php\b.*?)?[ \t]*\bnamespace[ \t]+([\w\\]+)\s*[;{]/gm),
  importedIn: (text) =>
    Array.from(
      text.matchAll(/^use (?:function |const )?\\?([\w\\]+)\\(\w+)?/gm),
      ([, namespace = '', name]) => [namespace, name],
    ),
  isShared,
});

function used(node: Node): Import[] {
  const [prefix] = children(node, 'namespace_name');
  return children(field(node, 'body') ?? node, 'namespace_use_clause').flatMap((clause) => {
    const path = `${prefix?.text ?? ''}\\${clause.firstNamedChild?.text ?? ''}`;
    const reference = node.hasError ? null : referenceAt(path);
    const as = field(clause, 'alias')?.text ?? path.replace(/.*\\/, '');
    return importing(clause, reference, as);
  });
}

export const imports: Readers<Import> = {
  namespace_use_declaration: used,
  namespace_definition: (node) =>
    importing(node, moduleAt(field(node, 'name')?.text ?? ''), '*', { isOptional: true }),
};
