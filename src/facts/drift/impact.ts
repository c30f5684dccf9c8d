import { languageOf } from '../../code/languages/index.js';
import { compareOutlines, type NameChange } from '../../code/symbols/comparison.js';
import { outline } from '../../code/symbols/outline.js';
import { compareDefinitions } from '../../code/symbols/without-grammar.js';
import { tokensOf } from '../../code/tokens.js';
import { countsAsWork, isSourceCode } from '../../core/file-kinds.js';
import { lazy } from '../../core/once.js';
import type { Grammars } from '../../core/ports/grammars.js';
import { shortenedAtWord } from '../../core/wording.js';
import { wordsOf } from '../../core/words.js';
import { type CodeName, codeNamesOf, excerptsOf, literalsOf } from '../../spec/code-names.js';
import { isIdentifier } from '../../spec/grammar/citations.js';
import type { CitedLines, Item, SpecDocument, Step } from '../../spec/spec.js';
import { isMeant } from '../../spec/steps.js';

/** What base's change does to the things that a spec names in one file. */
export interface Impact {
  /** The file's symbols that the spec names, and any other name or line of it that changed. */
  names: NameChange[];
  /** Names and quoted code that the spec places in the file, and that it no longer has. */
  lost: string[];
  /** Citations such as `a.ts:40` whose lines were rewritten. */
  editedLines: string[];
  /** Why the symbols' bodies were not compared, if the spec names some. */
  unreadable?: string;
  /** The same for names on lines that order nothing, such as "Keep X", or in the motive. */
  aside?: Pick<Impact, 'names' | 'lost'>;
}

type Texts = [before: string, after: string];

/** A file before and after a change, with the words that it had and has. */
interface Versions {
  texts: Texts;
  had: ReadonlySet<string>;
  has: ReadonlySet<string>;
}

export const NO_IMPACT: Impact = { names: [], lost: [], editedLines: [] };
/** Shorter code may stand in a file by chance. */
const MIN_QUOTED_TOKENS = 3;
const MIN_QUOTED_LENGTH = 16;
const MAX_LABEL_LENGTH = 80;

/** A quotation may be wrapped or cut off anywhere. */
function squeezed(path: string, text: string): string[] {
  return tokensOf(path, text).filter((token) => !/^[\n,(){}]/.test(token));
}

/** Code is a quotation if the file had it, whatever the spec says around it. */
function lostQuotations(path: string, excerpts: string[], texts: Texts): string[] {
  if (excerpts.length === 0) return [];
  const codeOf = (text: string): string => ` ${squeezed(path, text).join(' ')} `;
  const [before, after] = [lazy(() => codeOf(texts[0])), lazy(() => codeOf(texts[1]))];
  return excerpts
    .filter((excerpt) => {
      const tokens = squeezed(path, excerpt);
      const code = ` ${tokens.join(' ')} `;
      const isTelling = tokens.length >= MIN_QUOTED_TOKENS && code.length >= MIN_QUOTED_LENGTH;
      return isTelling && before().includes(code) && !after().includes(code);
    })
    .map((excerpt) => shortenedAtWord(excerpt.replace(/[\s`]+/g, ' ').trim(), MAX_LABEL_LENGTH));
}

function editedLines(steps: Step[], [before, after]: Texts): string[] {
  const lines = before.split('\n');
  const isKept = ({ first, last }: CitedLines): boolean =>
    after.replace(/\s/g, '').includes(
      lines
        .slice(first - 1, last)
        .join('')
        .replace(/\s/g, ''),
    );
  return steps.flatMap(({ citedLines }) =>
    citedLines && !isKept(citedLines) ? citedLines.text : [],
  );
}

/** A field or a key is no symbol. In a program, it must be written with the file or with its type. */
function lostWords(
  path: string,
  names: CodeName[],
  steps: Step[],
  symbols: NameChange[],
  kept: ReadonlySet<string>,
): string[] {
  const labels = new Set(symbols.flatMap(({ label, kind }) => (kind === 'nearby' ? [] : label)));
  const types = new Set(symbols.map(({ label }) => label));
  const isBesideFile = ({ items }: CodeName): boolean =>
    items.some((item) => steps.some(({ line }) => item.line === line && item.endLine === line));
  return names
    .filter(({ name, incidental }) => !incidental && !kept.has(name) && !labels.has(name))
    .filter(
      (it) =>
        types.has(it.qualifier ?? '') ||
        (isIdentifier(it.name) && (!isSourceCode(path) || isBesideFile(it))),
    )
    .map(({ name }) => name);
}

/** Gives the impact of a change to a file, which `steps` of the document name. */
export function impactOn(
  document: SpecDocument,
  grammars: Grammars,
): (path: string, steps: Step[], texts: Texts) => Promise<Impact> {
  // A debug spec's account of the problem is what it claims.
  const isMotive = (item: Item): boolean => item.isMotive === true && document.docType !== 'debug';
  const isAside = (item: Item): boolean => item.mood === 'hypothetical' || isMotive(item);
  const written = lazy(() => ({
    names: codeNamesOf(document, (item) => !isAside(item)),
    namesAside: codeNamesOf(document, isAside),
    motive: new Set(codeNamesOf(document, isMotive).map(({ name }) => name)),
    literals: literalsOf(document),
    excerpts: excerptsOf(document),
  }));
  const withMotive = lazy(() => codeNamesOf(document));

  async function compare(
    path: string,
    steps: Step[],
    { texts, had, has }: Versions,
    candidates: CodeName[],
  ): Promise<Pick<Impact, 'names' | 'unreadable'>> {
    const isInFile = (word: string): boolean => had.has(word) || has.has(word);
    const names = candidates.filter((it) => isInFile(it.name) || isInFile(it.qualifier ?? ''));
    const known = languageOf(path);
    if (names.length === 0 || !(known ?? isSourceCode(path))) return { names: [] };

    const parser = known?.grammar ? await grammars(known.grammar) : null;
    const [before, after] = texts.map(
      (text) => known && parser && outline(text, parser, known.language),
    );
    if (!before || !after) {
      const seen = compareDefinitions(path, names, texts);
      const lack = known?.grammar
        ? 'its grammar could not be loaded'
        : 'its language has no grammar';
      const unreadable = parser ? 'it does not parse' : lack;
      return seen.length > 0 ? { names: seen, unreadable } : { names: [] };
    }
    const literals = written().literals.filter((it) => wordsOf(it).every(isInFile));
    const lines = steps.flatMap(({ citedLines }) => citedLines ?? []);
    return { names: compareOutlines(path, { names, literals, lines }, [before, after]) };
  }

  return async (path, steps, texts) => {
    if (!countsAsWork(path)) return NO_IMPACT;
    const meant = steps.filter((it) => isMeant(it) && (it.action !== 'read' || !isMotive(it)));
    // Where only the motive names the file, another name of the work may be a namesake.
    const doubtful =
      steps.length > 0 && steps.every(isMotive)
        ? written().names.filter(({ name }) => !written().motive.has(name))
        : [];
    const placed = written().names.filter((it) => !doubtful.includes(it));
    const [had, has] = [new Set(wordsOf(texts[0])), new Set(wordsOf(texts[1]))];
    const versions = { texts, had, has };
    const ofWork = await compare(path, steps, versions, placed);
    // Where an order names only the file, the motive says which part of it is meant.
    const isVague = ofWork.names.length === 0 && meant.some(({ action }) => action !== 'read');
    const compared = isVague ? await compare(path, steps, versions, withMotive()) : ofWork;
    const names = written().names.filter(({ name }) => had.has(name));
    const cited = meant.flatMap(({ citedCode }) => citedCode).filter(({ name }) => name === null);
    const excerpts = [...written().excerpts, ...cited.map(({ text }) => text)];
    const lost = [
      ...lostWords(path, names, meant, compared.names, has),
      ...lostQuotations(path, excerpts, texts),
    ];
    const namesAside = [...written().namesAside, ...doubtful].filter(({ name }) => had.has(name));
    const { names: changes } = await compare(path, [], versions, namesAside);
    const aside = { names: changes, lost: lostWords(path, namesAside, steps, changes, has) };
    return { ...compared, lost: [...new Set(lost)], editedLines: editedLines(meant, texts), aside };
  };
}
