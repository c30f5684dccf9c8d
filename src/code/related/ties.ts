import { isSourceCode, isTest } from '../../core/file-kinds.js';
import { folderOf } from '../../core/paths.js';
import { escapePattern } from '../../core/pattern.js';
import { wordsOf } from '../../core/words.js';
import { type CodeWord, foldedName } from '../../spec/code-words.js';
import { scanDeclarations } from '../scan.js';

/** The search slows down with each word, so the least mentioned ones past this are left out. */
const MAX_WORDS = 500;

const TEST_AFFIX = /^test_|_(tests?|spec)$|Tests?$/;
const NAMED_BY_FOLDER = /^(index|mod|__init__|lib|tests?)$/;
const ASSIGNED = /^\w+(?= ?[:=])/gm;
const IMPORT = String.raw`(?:\b(?:import|from|use|using|alias) |\b(?:require|mock|import|patch)\()`;
/** An assertion on how many there are, which fails when one is added. */
const COUNT = /(toHaveLength|Times)\(\d\d|len\(\w+\) [!=]= |\.len\(\), \d/;

/** A name that a spec mentions. */
export interface Name {
  mentions: number;
  /** A file that the spec changes and that holds the name; if one declares it, that one. */
  home: string | null;
  isDeclared: boolean;
}

/** What ties a file to a spec that does not list it. */
export interface Ties {
  path: string;
  /** The spec's names that it holds, each with its spelling here. */
  names: Map<string, string>;
  /** The changed files that it imports. */
  imports: string[];
  /** The changed file that it is the test of. */
  tests: string | undefined;
  isTest: boolean;
  assertsCount: boolean;
  isNeighbour: boolean;
}

function stemOf(path: string): string {
  const [name = '', folder] = path.split('/').reverse();
  const stem = (name.split('.')[0] ?? '').replace(TEST_AFFIX, '') || name;
  return folder && NAMED_BY_FOLDER.test(stem) ? folder : stem;
}

/** A ranking can bear a wrong name, so this needs no parser, and serves every language. */
function outerNames(text: string): string[] {
  const outer = text.replace(/^\W.*/gm, '');
  return [...scanDeclarations(outer).map(({ name }) => name), ...(outer.match(ASSIGNED) ?? [])];
}

/** The spec's words that are names, given the texts of the files that it changes. */
export function namesOf(
  words: ReadonlyMap<string, CodeWord>,
  changed: ReadonlyMap<string, string>,
): Map<string, Name> {
  const [holders, declarers] = [new Map<string, string>(), new Map<string, string>()];
  for (const [path, text] of changed) {
    for (const word of new Set(wordsOf(text))) holders.set(foldedName(word), path);
    for (const name of isTest(path) ? [] : outerNames(text)) declarers.set(foldedName(name), path);
  }
  const names = [...words]
    .filter(([word, { isName }]) => isName || declarers.has(word))
    .sort(([, one], [, other]) => other.mentions - one.mentions)
    .slice(0, MAX_WORDS);
  return new Map(
    names.map(([word, { mentions }]) => {
      const home = declarers.get(word) ?? holders.get(word) ?? null;
      return [word, { mentions, home, isDeclared: declarers.has(word) }];
    }),
  );
}

function anyOf(words: readonly string[]): string {
  return words.length > 0 ? words.map(escapePattern).join('|') : '(?!)';
}

/** The ties of those source files that have any. */
export function tiesOf(
  sources: Iterable<[path: string, text: string]>,
  names: ReadonlyMap<string, Name>,
  changed: readonly string[],
): Ties[] {
  const capitalised = [...names.keys()].map((it) => it.charAt(0).toUpperCase() + it.slice(1));
  const spellings = [...names.keys(), ...capitalised].filter((it) => names.has(foldedName(it)));
  const anyName = new RegExp(`\\b(?:${anyOf(spellings)})\\b`, 'g');
  const modules = changed.filter((path) => isSourceCode(path) && !isTest(path));
  const byStem = new Map(modules.map((path) => [stemOf(path), path]));
  const stems = [...byStem.keys()];
  const anyImport = new RegExp(`${IMPORT}.{0,200}(?<![\\w-])(${anyOf(stems)})(?![\\w/-])`, 'g');
  const folders = new Set(changed.map(folderOf));
  return [...sources].flatMap(([path, text]) => {
    const tests = isTest(path) ? byStem.get(stemOf(path)) : undefined;
    const held = [...new Set(text.match(anyName))];
    // Looking for a stem is far quicker than looking for its import.
    const found = stems.some((stem) => text.includes(stem)) ? [...text.matchAll(anyImport)] : [];
    const imports = found.flatMap(([, it = '']) => byStem.get(it) ?? []);
    if (held.length === 0 && imports.length === 0 && tests === undefined) return [];
    return {
      path,
      names: new Map(held.map((word) => [foldedName(word), word])),
      imports: [...new Set(imports)],
      tests,
      isTest: isTest(path),
      assertsCount: isTest(path) && COUNT.test(text),
      isNeighbour: folders.has(folderOf(path)),
    };
  });
}
