import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { type Contents, membersIn, typesIn } from './contents.js';
import type { Language } from './languages.js';
import type { NewFile } from './plan.js';

export const FAULTS = ['import', 'member'] as const;
export type Fault = (typeof FAULTS)[number];

const LAST_WORDS = ['info', 'details', 'entry', 'state', 'helper', 'summary', 'record', 'source'];
const LAST_WORD = /(?<=[a-z\d])[A-Z][a-z\d]*$|(?<=[^_][_-])[A-Za-z\d]+$/;
const COMMENTS_AND_STRINGS =
  /"""[^]*?"""|\/\*[^]*?\*\/|(\/\/|# ).*|"(\\.|[^"\n])*"|'(\\.|[^'\n])*'/g;
const IMPORT_LINES =
  /^\s*((pub )?use [^;]*|(import|using|package|namespace) .*|from \S+ import .*)/gm;
const ACCESS = /(?<=[\w)\]?!](?:\.|->|::))[A-Za-z]\w*/g;

/** This may be what creates the member, so another name there is no fault. */
const ASSIGNED = /(?<=\b(?:self|this)\.)\w+(?=(: [^=\n]+)? = )/g;
/** What the languages' own strings, lists and maps have, whoever else declares it too. */
const STANDARD =
  /^(to_?(string|int|long|float|double|list|set|array|vec)|for_?each|is_?(not)?_?empty|(starts|ends)_?with|index_?of|value_?of|has_?next|get_?(key|value|message)|as_(str|ref))$/i;
const GLOBAL = /^(window|document|navigator|process|console|(local|session)Storage)$/;
/** The name that a chain starts from, in code whose brackets are emptied. */
const HEAD = /(?<![\w$])[\w$]+(?=(?:[\s?!()[\]]*(?:\.|->|::)[\w$]*)+$)/;

/** A name in a new file. */
interface Site {
  path: string;
  at: number;
  name: string;
}

export interface Planted extends Site {
  wrong: string;
  /** As it reads with the wrong name. */
  line: string;
}

function blanked(code: string, pattern: RegExp): string {
  return code.replace(pattern, (text) => text.replace(/./g, ' '));
}

/** The last part of each module of the repository's own that is imported, and each name taken from one. */
function importSites({ path, code }: NewFile, language: Language, parent: Contents): Site[] {
  return [...code.matchAll(language.imports)].flatMap(({ groups, indices }) => {
    const { from = '', names = '' } = groups ?? {};
    if (!language.isOwn(from, parent)) return [];
    const [fromAt = 0] = indices?.groups?.from ?? [];
    const [namesAt = 0] = indices?.groups?.names ?? [];
    const bare = from.replace(/\.([jt]sx?|dart)$/, '');
    const last = /(?<=[./\\])[\w-]+$/.exec(bare);
    const module = /^\.\.?\//.test(from) ? posix.join(path, '..', bare) : last?.[0];
    const isThere = parent.hasPath(module ?? '') || parent.packages.has(from);
    // What the commit itself brings is not the repository's yet, nor is what a build writes.
    if (last && !isThere) return [];
    // A project may put a class of its own into a library's package.
    if (path.endsWith('.java') && !parent.hasPath(`${from.replaceAll('.', '/')}/${names}`))
      return [];
    const taken = [...blanked(names, COMMENTS_AND_STRINGS).matchAll(/(?<!\bas )\b\w+/g)]
      .filter(([name]) => !/^(as|type|self|super)$/.test(name) && parent.hasWord(name))
      .map(({ 0: name, index }) => ({ path, name, at: namesAt + index }));
    const isWholePackage = from.includes('/') && parent.packages.has(from);
    return last && !isWholePackage
      ? [{ path, name: last[0], at: fromAt + last.index }, ...taken]
      : taken;
  });
}

/** The names that a file takes from libraries. */
function foreignNames(code: string, language: Language, parent: Contents): Set<string> {
  const statements = [...code.matchAll(language.imports)]
    .filter(({ groups }) => !language.isOwn(groups?.from ?? '', parent))
    .map(([statement]) => statement);
  // As Python's `import json`, and a stylesheet's classes.
  const whole = code.match(/^import (\w+( as \w+)?$|\w+ from .*\.s?css['"])/gm) ?? [];
  return new Set([...statements, ...whole].join(' ').match(/\w+/g));
}

function headOfChain(before: string): string {
  const emptied = before.replace(/\((?:[^()]|\(\))+\)|\[[^[\]]+\]/g, '()');
  return emptied === before ? (HEAD.exec(before)?.[0] ?? '') : headOfChain(emptied);
}

/** Uses of a name that a type of the repository has. One of a single word is as often a library's. */
function memberSites({ path, code }: NewFile, language: Language, parent: Contents): Site[] {
  const bare = [IMPORT_LINES, COMMENTS_AND_STRINGS].reduce(blanked, code);
  const foreign = foreignNames(code, language, parent);
  const own = typesIn(code);
  const isOfLibrary = (head: string): boolean =>
    foreign.has(head) ||
    GLOBAL.test(head) ||
    (/^[A-Z][a-z]/.test(head) && !own.has(head) && !parent.hasType(head));
  return [...bare.matchAll(ACCESS)]
    .filter(([name]) => LAST_WORD.test(name) && !STANDARD.test(name) && parent.hasMember(name))
    .filter(({ index }) => !isOfLibrary(headOfChain(bare.slice(Math.max(0, index - 300), index))))
    .map(({ 0: name, index }) => ({ path, name, at: index }));
}

export function sitesOf(
  fault: Fault,
  added: readonly NewFile[],
  language: Language,
  parent: Contents,
): Site[] {
  if (fault === 'import') return added.flatMap((file) => importSites(file, language, parent));
  const own = new Set(
    added.flatMap(({ code, path }) => [...membersIn(code, path), ...(code.match(ASSIGNED) ?? [])]),
  );
  return added
    .flatMap((file) => memberSites(file, language, parent))
    .filter(({ name }) => !own.has(name));
}

/** The name with another last word, or with a second one, in its own style. */
function withLastWord(name: string, word: string): string {
  const last = LAST_WORD.exec(name)?.[0];
  const stem = last ? name.slice(0, -last.length) : name;
  if (name === name.toUpperCase()) return `${stem}${last ? '' : '_'}${word.toUpperCase()}`;
  return /^[A-Z]/.test(last ?? name)
    ? `${stem}${word.charAt(0).toUpperCase()}${word.slice(1)}`
    : `${stem}${word}`;
}

function shuffled<Item>(items: readonly Item[], seed: string): Item[] {
  const rankOf = (index: number): string =>
    createHash('sha256').update(`${seed} ${index}`).digest('hex');
  return items
    .map((item, index) => ({ item, rank: rankOf(index) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ item }) => item);
}

/** Up to `count` of the names, each changed to one that is not taken. Each is a trial of its own. */
export function plant(
  added: readonly NewFile[],
  sites: readonly Site[],
  { seed, count, isTaken }: { seed: string; count: number; isTaken: (name: string) => boolean },
): { added: NewFile[]; planted: Planted }[] {
  const trials = new Map<string, { added: NewFile[]; planted: Planted }>();
  for (const site of shuffled(sites, seed)) {
    if (trials.size === count) break;
    const { path, name, at } = site;
    const wrong = shuffled(LAST_WORDS, `${seed} ${name}`)
      .map((word) => withLastWord(name, word))
      .find((it) => !isTaken(it));
    if (!wrong || trials.has(name)) continue;
    const right = added.find((it) => it.path === path)?.code ?? '';
    const code = right.slice(0, at) + wrong + right.slice(at + name.length);
    const [line = ''] = code.slice(code.lastIndexOf('\n', at) + 1).split('\n', 1);
    trials.set(name, {
      added: added.map((file) => (file.path === path ? { path, code } : file)),
      planted: { ...site, wrong, line: line.trim() },
    });
  }
  return [...trials.values()];
}
