import { textOf } from '../core/ports/repository.js';
import type { Redact } from '../core/redaction.js';
import type { Snapshot } from '../repo/snapshot.js';

/** The whole lines that hold a quote, and the number of the first. */
export interface Passage {
  line: number;
  text: string;
}

export type QuoteFinder = (quote: string) => Passage | undefined;

/** A shorter quote is in nearly every file, and so proves nothing. */
const MIN_QUOTE_LENGTH = 3;

/** Drops what a model changes as it copies: spacing, emphasis and the shape of quotation marks. */
function normalised(text: string): string {
  return text.replace(/[\s`*\u2060]+/g, '').replace(/["‘’“”]/g, "'");
}

export function quoteFinder(text: string): QuoteFinder {
  const lines = text.split(/\r?\n/);
  const plainLines = lines.map(normalised);
  const whole = plainLines.join('');
  let length = 0;
  const ends = plainLines.map((line) => (length += line.length));
  return (quote) => {
    const wanted = normalised(quote);
    const start = wanted.length < MIN_QUOTE_LENGTH ? -1 : whole.indexOf(wanted);
    if (start < 0) return undefined;
    const first = ends.findIndex((end) => end > start);
    const last = ends.findIndex((end) => end >= start + wanted.length);
    return {
      line: first + 1,
      text: lines
        .slice(first, last + 1)
        .join('\n')
        .trim(),
    };
  };
}

/** Finders for those of `paths` that are text, redacted as the model saw them. */
export async function quoteFindersFor(
  paths: readonly string[],
  snapshot: Snapshot,
  redact: Redact,
): Promise<Map<string, QuoteFinder>> {
  const present = paths.filter((path) => snapshot.entries.has(path));
  if (present.length === 0) return new Map();
  return new Map(
    [...(await snapshot.read(present))].map(([path, content]) => [
      path,
      quoteFinder(redact(textOf(content) ?? '')),
    ]),
  );
}
