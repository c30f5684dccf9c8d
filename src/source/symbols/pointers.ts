import { escapePattern } from '../../domain/pattern.js';
import type { SpecDocument } from '../../domain/spec.js';

/** The ways in which a spec points into a file without a name. */
export interface Pointers {
  /** Routes, flags and the like, in backticks. */
  literals: string[];
  lines: { label: string; from: number; to: number }[];
}

const LITERAL = /^(?:[A-Z]{3,7} )?["']?((?=.*[a-z])[\w/:.-]{0,80}[/:-][\w/:.-]{2,80})["']?$/;

export function pointersOf({ text, codeSpans }: SpecDocument, fileName: string): Pointers {
  const literals = codeSpans.flatMap((span) => LITERAL.exec(span.text)?.[1] ?? []);
  const citation = new RegExp(
    `(?<![\\w.-])${escapePattern(fileName)}\`?(?::|#L|,? \\(?lines? )(\\d{1,7})(?:[-–]L?(\\d{1,7}))?`,
    'g',
  );
  const lines = [...text.matchAll(citation)].map(([, from = '', to = from]) => ({
    label: `${fileName}:${from}`,
    from: Number(from),
    to: Number(to),
  }));
  return { literals: [...new Set(literals)], lines };
}
