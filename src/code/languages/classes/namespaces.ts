import { extensionOf, folderOf } from '../../../core/paths.js';
import { wholeWord, wordsOf } from '../../../core/words.js';
import type { CodeFiles } from '../../files.js';
import type { Lookup, Module } from '../../lookup.js';
import { scanTypes } from '../../scan.js';
import type { Resolve } from '../language.js';

/** How a family of languages names its namespaces. It is all read without a parser. */
export interface NamespaceSystem {
  noun: 'package' | 'namespace';
  separator: string;
  extensions: readonly string[];
  declaredIn(text: string): string[];
  /** What a file imports: a namespace, and perhaps a name in it. */
  importedIn(text: string): [namespace: string, name?: string][];
  /** Whether a tool makes a name of this form, in any namespace. */
  generated?: RegExp;
  /**
   * Whether a library or a generator may add to `known`, a namespace of the repository.
   * `wanted` is the namespace in question: that one, or one under it. If the class wanted from it
   * `isBeside` it in the repository, only a source that is named as `wanted` counts.
   */
  isShared: (
    known: string,
    wanted: string,
    files: CodeFiles,
    isBeside?: boolean,
  ) => Promise<boolean>;
}

interface Index {
  /** The files of each namespace. One that only holds other namespaces has none. */
  declared: Map<string, string[]>;
  /** The names that the repository's code takes from each namespace. */
  imported: Map<string, Set<string>>;
}

export interface Namespaces {
  resolve: Resolve;
  /** Why a namespace may have a name that its files do not declare. */
  whyMayHave: (module: Module, name: string, files: CodeFiles) => Promise<string | undefined>;
}

const OF_OTHERS = 'a library or a generator may provide it';

/** From the namespace itself up to its first part. */
export function enclosingNamespaces(namespace: string, separator: string): string[] {
  const parts = namespace.split(separator);
  return parts.map((_, at) => parts.slice(0, parts.length - at).join(separator));
}

async function indexOf(system: NamespaceSystem, files: CodeFiles): Promise<Index | null> {
  const texts = await files.all(`what each ${system.noun} declares`);
  if (!texts) return null;
  const { declared, imported }: Index = { declared: new Map(), imported: new Map() };
  for (const [path, text] of texts) {
    if (!system.extensions.includes(extensionOf(path))) continue;
    const own = new Set(system.declaredIn(text));
    for (const namespace of own.size > 0 ? own : ['']) {
      for (const it of enclosingNamespaces(namespace, system.separator))
        declared.set(it, declared.get(it) ?? []);
      declared.get(namespace)?.push(path);
    }
    for (const [namespace, name] of system.importedIn(text)) {
      const names = imported.get(namespace) ?? new Set();
      imported.set(namespace, name === undefined ? names : names.add(name));
    }
  }
  return { declared, imported };
}

/**
 * Anyone may add to a namespace. So a name is absent only where nothing points to another source:
 * no manifest, no schema, and no import of the repository's own code that it cannot answer itself.
 */
export function namespacesOf(system: NamespaceSystem): Namespaces {
  const { noun, separator } = system;
  const index = (files: CodeFiles): Promise<Index | null> => indexOf(system, files);

  async function absentNamespace(
    name: string,
    { declared, imported }: Index,
    files: CodeFiles,
    taken = '',
  ): Promise<Lookup<Module>> {
    const knownPartOf = (it: string): string | undefined =>
      enclosingNamespaces(it, separator).find((above) => declared.has(above));
    const parent = knownPartOf(name);
    if (!parent) return { unknown: `it is no ${noun} of this repository` };
    const foreign = [...imported.keys()].filter(
      (it) => it.startsWith(parent + separator) && knownPartOf(it) === parent,
    );
    const under = [...declared].filter(([it]) =>
      enclosingNamespaces(it, separator).includes(parent),
    );
    const partsUnder = (it: string): string[] => it.slice(parent.length).split(separator).slice(1);
    const [first, ...rest] = partsUnder(name);
    const texts = await files.quiet().all();
    const declares = (text = ''): boolean =>
      text.includes(taken) && scanTypes(text).includes(taken);
    // The class is the repository's, in a namespace that differs in the one part that nothing imports.
    const isBeside =
      taken !== '' &&
      !foreign.some((it) => partsUnder(it)[0] === first) &&
      under.some(
        ([it, paths]) =>
          it !== parent &&
          partsUnder(it).slice(1).join() === rest.join() &&
          paths.some((path) => declares(texts?.get(path))),
      );
    const [isShared, ...explained] = await Promise.all(
      [name, ...(isBeside ? [] : foreign)].map((it) =>
        system.isShared(parent, it, files, isBeside),
      ),
    );
    // What the code imports already, and no manifest explains, shows a source that is not known.
    if (isShared === true || explained.includes(false)) return { unknown: OF_OTHERS };
    const [namespace = '', [file = ''] = []] = under.find(([, paths]) => paths.length > 0) ?? [];
    const above = folderOf(file)
      .split('/')
      .slice(0, -1 - partsUnder(namespace).length);
    return {
      absent: {
        ...{ kind: 'namespace', noun, separator, name, parent },
        folder: `${[...above, ...partsUnder(name)].join('/')}/`,
        neighbours: under.map(([it]) => it),
      },
    };
  }

  return {
    async resolve(specifier, _, files, taken) {
      const known = await files.derived(index);
      if (!known) return { unknown: 'the repository has too many files' };
      const paths = known.declared.get(specifier);
      return paths
        ? { found: { specifier, files: paths, isNamespace: true } }
        : absentNamespace(specifier, known, files, taken);
    },

    async whyMayHave({ specifier, files: paths }, name, files) {
      const known = await files.derived(index);
      if (known?.declared.has(specifier + separator + name)) return `it is a ${noun}`;
      if (system.generated?.test(name)) return 'a tool makes names of this form';
      const texts = await Promise.all(paths.map(async (path) => (await files.text(path)) ?? ''));
      const word = wholeWord(name);
      const takesFromElsewhere = (text: string): boolean =>
        system.importedIn(text).some(([from, it]) => it === name && from !== specifier);
      if (texts.some((text) => word.test(text) && !takesFromElsewhere(text)))
        return `a file of the ${noun} has the name`;
      const words = new Set(texts.flatMap(wordsOf));
      const taken = [...(known?.imported.get(specifier) ?? [])].filter(
        (it) => !system.generated?.test(it) && !known?.declared.has(specifier + separator + it),
      );
      const isShared =
        taken.some((it) => it === name || !words.has(it)) ||
        (await system.isShared(specifier, specifier, files));
      return isShared ? OF_OTHERS : undefined;
    },
  };
}

/** The texts of the files whose paths match, as one. `pattern` is the source of a regular expression. */
export async function textsMatching(files: CodeFiles, pattern: string): Promise<string> {
  const matcher = new RegExp(pattern);
  const paths = files.paths().filter((path) => matcher.test(path));
  return (await Promise.all(paths.map((path) => files.text(path)))).join('\n');
}
