import type { Node } from 'web-tree-sitter';
import { folderOf } from '../../../core/paths.js';
import { captured } from '../../../core/pattern.js';
import { wordsOf } from '../../../core/words.js';
import type { CodeFiles } from '../../files.js';
import type { Module } from '../../lookup.js';
import { type Import, moduleAt, named } from '../../model.js';
import { enclosingNamespaces, namespacesOf, textsMatching } from '../classes/namespaces.js';
import type { Readers, Resolve } from '../language.js';
import { children, each, field, hasToken, importing } from '../nodes.js';

/** Stands for the namespaces that a project's `global using` lines open in all its files. */
const GLOBAL_USINGS = 'global using';

/** A project may put a class into one of these, but owns at most what is further down. */
const OF_A_PLATFORM = /^(System|Microsoft|Windows|Azure|Unity(Engine|Editor)?)(\.\w+)?$/;
const PROJECT_FILES = String.raw`\.([cf]sproj|vbproj|props|targets|asmdef|proto|nswag)$|(^|/)(packages\.config|paket\.dependencies)$`;
/** What is compiled or generated into a namespace that is named after its path. */
const OTHER_SOURCE = /\.(razor|cshtml|a?xaml|resx|settings|fs|vb|proto|tt|xsd|wsdl|graphql|dll)$/;
const LIBRARY = /(?:<(?:Package\w+|Reference)\s[^>]*?Include="|<package id="|^\s*nuget )([\w.]+)/gm;
/** A setting such as `RootNamespace` or `csharp_namespace`, and the package of a `.proto` file. */
const TARGET = /(?:namespace\W{1,5}|^package )(\w+(?:\.\w+)+)/gim;

async function buildOf(files: CodeFiles): Promise<Record<'libraries' | 'words', Set<string>>> {
  const text = await files.derived(textsMatching, PROJECT_FILES);
  const others = files.paths().filter((path) => OTHER_SOURCE.test(path));
  // Nested blocks and Razor's `@namespace` are not indexed, but their words are known.
  const nested = [...((await files.all()) ?? [])].flatMap(([path, it]) =>
    path.endsWith('.cs') ? captured(it, /^[ \t]+namespace ([\w.]+)/gm) : [],
  );
  const generated = captured(text.replace(/<RootNamespace>.*/g, ''), TARGET);
  const words = [...others, ...nested, ...generated].flatMap(wordsOf);
  return {
    libraries: new Set(
      captured(text, LIBRARY).filter((it) => files.named(`${it}.csproj`).length === 0),
    ),
    words: new Set(words.map((it) => it.toLowerCase().replaceAll('_', ''))),
  };
}

async function isShared(known: string, wanted: string, files: CodeFiles): Promise<boolean> {
  if (OF_A_PLATFORM.test(known)) return true;
  const { libraries, words } = await files.derived(buildOf);
  const [part = ''] = wordsOf(wanted.slice(known.length));
  const mayProvide = (library: string): boolean =>
    `${wanted}.`.startsWith(`${library}.`) ||
    (wordsOf(library)[0] === wordsOf(known)[0] && wordsOf(library).includes(part));
  return words.has(part.toLowerCase()) || [...libraries].some(mayProvide);
}

const namespaces = namespacesOf({
  noun: 'namespace',
  separator: '.',
  extensions: ['cs'],
  declaredIn: (text) => captured(text, /^\s?[ \t]*namespace[ \t]+([\w.]+)/gm),
  importedIn: (text) => captured(text, /^\s?[ \t]*(?:global )?using ([\w.]+);/gm).map((it) => [it]),
  isShared,
});

async function globalUsings(files: CodeFiles, project: string): Promise<Module> {
  const folder = folderOf(project);
  const texts = [...((await files.all()) ?? [])].flatMap(([path, text]) =>
    path.startsWith(folder) && text.includes('global using') ? text : [],
  );
  const opened = [
    ...captured(texts.join('\n'), /^\s?global using ([\w.]+);/gm),
    ...captured((await files.text(project)) ?? '', /<Using Include="([\w.]+)"\s*\/>/g),
  ];
  const modules = await Promise.all(opened.map((it) => namespaces.resolve(it, null, files)));
  const paths = modules.flatMap((it) => ('found' in it ? it.found.files : []));
  return { specifier: GLOBAL_USINGS, files: [...new Set(paths)] };
}

function projectsOf(files: CodeFiles): string[] {
  return files.paths().filter((path) => path.endsWith('.csproj'));
}

export const resolve: Resolve = async (specifier, from, files) => {
  if (specifier !== GLOBAL_USINGS) return namespaces.resolve(specifier, from, files);
  const [project] = files
    .derived(projectsOf)
    .filter((it) => from?.startsWith(folderOf(it)))
    .sort((a, b) => folderOf(b).length - folderOf(a).length);
  return project
    ? { found: await files.derived(globalUsings, project) }
    : { unknown: 'its project is not known' };
};

/** Code in `A.B` also sees what `A` declares. */
function inNamespace(node: Node): Import[] {
  const name = field(node, 'name');
  const above = name ? enclosingNamespaces(name.text, '.') : [];
  return [...above, GLOBAL_USINGS].flatMap((it) =>
    importing(node, moduleAt(it), '*', { isOptional: true }),
  );
}

function using(node: Node): Import[] {
  const alias = field(node, 'name')?.text;
  if (alias) return importing(node, named(''), alias);
  // `using static` names a type.
  const isOptional = hasToken(node, 'static') || node.hasError;
  return children(node).flatMap((it) => importing(node, moduleAt(it.text), '*', { isOptional }));
}

export const imports: Readers<Import> = {
  using_directive: using,
  ...each(['namespace_declaration', 'file_scoped_namespace_declaration'], inNamespace),
};
