import { groupBy } from '../../core/group.js';
import type { SpecDocument } from '../../spec/spec.js';
import { wordsOf } from '../words.js';

/** The ways in which a spec points into a file without a name. */
export interface Pointers {
  /** Routes, flags and the like, in backticks. */
  literals: string[];
  lines: { label: string; from: number; to: number }[];
}

const LITERAL = /^(?:[A-Z]{3,7} )?["']?((?=.*[a-z])[\w/:.-]{0,80}[/:-][\w/:.-]{2,80})["']?$/;
const CITATION = /(?<![\w.-])([\w.-]+)`?(?::|#L|,? \(?lines? )(\d{1,7})(?:[-–]L?(\d{1,7}))?/g;

/** Reads the spec once, and gives its pointers into any one file, by that file's name and words. */
export function readPointers({
  text,
  codeSpans,
}: SpecDocument): (fileName: string, words: ReadonlySet<string>) => Pointers {
  const literals = [...new Set(codeSpans.flatMap((span) => LITERAL.exec(span.text)?.[1] ?? []))];
  const byLongestWord = groupBy(
    literals,
    (literal) => wordsOf(literal).sort((one, other) => other.length - one.length)[0],
  );
  const citations = groupBy(text.matchAll(CITATION), ([, name]) => name);
  return (fileName, words) => ({
    literals: [...words].flatMap((word) => byLongestWord.get(word) ?? []),
    lines: (citations.get(/[\w.-]*$/.exec(fileName)?.[0]) ?? []).map(
      ([, , from = '', to = from]) => ({
        label: `${fileName}:${from}`,
        from: Number(from),
        to: Number(to),
      }),
    ),
  });
}
