import { posix } from 'node:path';
import { languageOf } from '../../code/languages/index.js';
import type { SymbolChanges } from '../../code/symbols/changes.js';
import { compareOutlines } from '../../code/symbols/comparison.js';
import { type Mention, mentionsOf } from '../../code/symbols/mentions.js';
import { outline } from '../../code/symbols/outline.js';
import { readPointers } from '../../code/symbols/pointers.js';
import { wordsOf } from '../../code/words.js';
import { withoutTrailingSpace } from '../../core/digest.js';
import { isSource } from '../../core/file-kinds.js';
import { lazy } from '../../core/once.js';
import type { Grammars } from '../../core/ports/grammars.js';
import type { SpecDocument } from '../../spec/spec.js';

interface ChangedFile {
  path: string;
  before: string;
  after: string;
}

const WHOLE_FILE = { kind: 'whole-file' } as const;
/** Each one is a pass over the file. A spec with more is about all of it. */
const MAX_POINTERS = 1000;
const LOOKS_DEFINED = /(?<![\w$])[\w$]+(?=\()|(?<=\b(?:class|def|function|module|struct) )\w+/g;

/** Only code has symbols to miss: a key of a YAML file is none. */
function withoutGrammar(mentions: Mention[], text: string): SymbolChanges {
  const defined = new Set(text.match(LOOKS_DEFINED));
  return mentions.some(({ name }) => defined.has(name))
    ? { kind: 'unreadable', reason: 'its language has no grammar' }
    : WHOLE_FILE;
}

export type CompareSymbols = (file: ChangedFile) => Promise<SymbolChanges>;

/** Tells, for each changed file, which of its symbols the spec names and which of those changed. */
export function symbolComparer(document: SpecDocument, grammars: Grammars): CompareSymbols {
  const deletions = document.steps.filter(({ action }) => action === 'delete');
  const deletedNames = new Set(deletions.map(({ text }) => posix.basename(text)));
  const allMentions = mentionsOf(document);
  const pointersInto = lazy(() => readPointers(document));

  return async ({ path, ...file }) => {
    const fileName = posix.basename(path);
    if (!isSource(path) || deletedNames.has(fileName)) return WHOLE_FILE;
    const texts = [file.before, file.after].map(withoutTrailingSpace);
    const words = new Set(texts.flatMap(wordsOf));
    const mentions = allMentions.filter(
      ({ name, qualifier }) => words.has(name) || words.has(qualifier ?? ''),
    );
    if (mentions.length === 0) return WHOLE_FILE;
    const pointers = pointersInto()(fileName, words);
    if (pointers.literals.length + pointers.lines.length > MAX_POINTERS) return WHOLE_FILE;

    const known = languageOf(path);
    if (!known) return withoutGrammar(mentions, file.before);
    const parser = await grammars(known.grammar);
    const [before, after] = texts.map((text) => outline(text, parser, known.language));
    if (!before || !after) return { kind: 'unreadable', reason: 'it does not parse' };
    return compareOutlines({ mentions, pointers }, before, after);
  };
}
