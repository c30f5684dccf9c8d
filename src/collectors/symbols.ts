import { posix } from 'node:path';
import { withoutTrailingSpace } from '../domain/digest.js';
import { isSource } from '../domain/file-kinds.js';
import type { Grammars } from '../domain/grammars.js';
import type { SpecDocument } from '../domain/spec.js';
import type { SymbolChanges } from '../domain/symbols.js';
import { languageOf } from '../source/languages/index.js';
import { namedSymbols } from '../source/symbols/comparison.js';
import { mentionsOf, wordsOf } from '../source/symbols/mentions.js';
import { outline } from '../source/symbols/outline.js';

export interface ChangedFile {
  document: SpecDocument;
  path: string;
  before: string;
  after: string;
}

/** Which of a file's symbols the spec names, and which of those base changed. */
export async function compareSymbols(
  file: ChangedFile,
  grammars: Grammars,
): Promise<SymbolChanges> {
  const texts = [file.before, file.after].map(withoutTrailingSpace);
  const words = new Set(texts.flatMap(wordsOf));
  const mentions = mentionsOf(file.document, posix.basename(file.path)).filter(
    ({ name, qualifier }) => words.has(name) || words.has(qualifier ?? ''),
  );
  if (mentions.length === 0 || !isSource(file.path)) return { kind: 'whole-file' };

  const known = languageOf(file.path);
  if (!known) return { kind: 'unreadable', reason: 'its language has no grammar' };
  const parser = await grammars(known.grammar);
  const [before, after] = texts.map((text) => outline(text, parser, known.language));
  if (!before || !after) return { kind: 'unreadable', reason: 'it does not parse' };

  const symbols = namedSymbols(mentions, before, after);
  if (symbols.length === 0) return { kind: 'whole-file' };
  return {
    kind: 'compared',
    named: symbols.map(({ label }) => label),
    changed: symbols.filter(({ changed }) => changed).map(({ label }) => label),
  };
}
