import { languageOf } from '../../code/languages/index.js';
import { compareOutlines, type SymbolChanges } from '../../code/symbols/comparison.js';
import { outline } from '../../code/symbols/outline.js';
import { wordsOf } from '../../core/words.js';
import { withoutTrailingSpace } from '../../core/digest.js';
import { isSource } from '../../core/file-kinds.js';
import { lazy } from '../../core/once.js';
import type { Grammars } from '../../core/ports/grammars.js';
import { codeNamesOf, literalsOf } from '../../spec/code-names.js';
import type { SpecDocument, Step } from '../../spec/spec.js';

const WHOLE_FILE = { kind: 'whole-file' } as const;
const LOOKS_DEFINED = /(?<![\w$])[\w$]+(?=\()|(?<=\b(?:class|def|function|module|struct) )\w+/g;

/** Tells, for each changed file, which of its symbols the spec names and which of those changed. */
export function symbolComparer(
  document: SpecDocument,
  grammars: Grammars,
): (path: string, steps: Step[], texts: [string, string]) => Promise<SymbolChanges> {
  const written = lazy(() => ({ names: codeNamesOf(document), literals: literalsOf(document) }));

  return async (path, steps, texts) => {
    if (!isSource(path) || steps.some(({ action }) => action === 'delete')) return WHOLE_FILE;
    const words = new Set(texts.flatMap(wordsOf));
    const names = written().names.filter(
      (it) => words.has(it.name) || words.has(it.qualifier ?? ''),
    );
    if (names.length === 0) return WHOLE_FILE;

    const known = languageOf(path);
    if (!known) {
      // Only code has symbols to miss: a key of a YAML file is none.
      const defined = new Set(texts[0].match(LOOKS_DEFINED));
      if (!names.some(({ name }) => defined.has(name))) return WHOLE_FILE;
      return { kind: 'unreadable', reason: 'its language has no grammar' };
    }
    const parser = await grammars(known.grammar);
    const [before, after] = texts.map((text) =>
      outline(withoutTrailingSpace(text), parser, known.language),
    );
    if (!before || !after) return { kind: 'unreadable', reason: 'it does not parse' };
    const literals = written().literals.filter((it) =>
      wordsOf(it).every((word) => words.has(word)),
    );
    const lines = steps.flatMap(({ citedLines }) => citedLines ?? []);
    return compareOutlines({ names, literals, lines }, before, after);
  };
}
