import { wordsOf } from '../core/words.js';
import type { SpecDocument } from './spec.js';

const COMPOUND = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]/;
const LONE_NAME = /^[\w.:]+(\(\))?$/;
const IDENTIFIER = /^[A-Za-z_]\w{2,80}$/;

/** A word of a spec that may be a name in the code. */
export interface CodeWord {
  mentions: number;
  /** By its form or its backticks. Any other word is a name only if the code declares it. */
  isName: boolean;
}

/** One spelling for `allChecks` and `AllChecks`, which are usually one thing. */
export function foldedName(word: string): string {
  return COMPOUND.test(word) ? word.charAt(0).toLowerCase() + word.slice(1) : word;
}

/** By their folded names. Empty for a spec that names no symbol and holds no code. */
export function codeWordsOf({ text, snippets, steps }: SpecDocument): Map<string, CodeWord> {
  const paths = new Set(steps.filter(({ shape }) => shape === 'file').map((step) => step.text));
  const code = snippets.filter((snippet) => !paths.has(snippet.text)).map((it) => it.text);
  const inCode = new Set(code.flatMap(wordsOf));
  const alone = new Set(code.filter((it) => LONE_NAME.test(it)).flatMap(wordsOf));
  const words = new Map<string, CodeWord>();
  for (const word of wordsOf(text).filter((it) => IDENTIFIER.test(it))) {
    const isName = COMPOUND.test(word) || alone.has(word);
    if (!isName && !inCode.has(word) && !/^[A-Z]/.test(word)) continue;
    const name = foldedName(word);
    words.set(name, { isName, mentions: (words.get(name)?.mentions ?? 0) + 1 });
  }
  const hasCode = code.length > 0 || [...words.values()].some(({ isName }) => isName);
  return hasCode ? words : new Map<string, CodeWord>();
}
