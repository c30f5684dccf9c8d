import type { Redact } from '../core/redaction.js';
import type { Snapshot } from '../repo/snapshot.js';
import type { Objection } from './critique.js';

/** The whole lines that hold a quote, and the number of the first. */
export interface QuotedLines {
  line: number;
  text: string;
}

/** A shorter quote is in nearly every file, and so proves nothing. */
const MIN_QUOTE_LENGTH = 3;

/** Drops what a model changes as it copies: spacing, emphasis and the shape of quotation marks. */
function normalised(text: string): string {
  return text.replace(/[\s`*\u2060]+/g, '').replace(/["‘’“”]/g, "'");
}

/** Where a text has a quote, even across lines. */
export function findQuote(text: string, quote: string): QuotedLines | undefined {
  const lines = text.split(/\r?\n/);
  const plainLines = lines.map(normalised);
  const wanted = normalised(quote);
  const start = plainLines.join('').indexOf(wanted);
  if (start < 0 || wanted.length < MIN_QUOTE_LENGTH) return undefined;
  let length = 0;
  const ends = plainLines.map((line) => (length += line.length));
  const first = ends.findIndex((end) => end > start);
  const last = ends.findIndex((end) => end >= start + wanted.length);
  const quoted = lines.slice(first, last + 1).join('\n');
  return { line: first + 1, text: quoted.trim() };
}

/** Looks in the file as the model saw it, redacted. */
export async function findCodeQuote(
  { path, code_quote }: Objection,
  { merged, redact }: { merged: Snapshot; redact: Redact },
): Promise<QuotedLines | undefined> {
  return findQuote(redact((await merged.text(path)) ?? ''), code_quote);
}
