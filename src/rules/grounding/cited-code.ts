import { squeezed } from '../../code/quotes.js';
import { looksDeclared, scanDeclarations } from '../../code/scan.js';
import { wholeWord } from '../../core/words.js';
import type { CitedCode, CitedLines } from '../../spec/spec.js';

/** A citation that is off by a line or two still leads the reader to the place. */
const SLACK = 2;

/** The numbers of the lines that hold the code. */
export function linesHolding(lines: readonly string[], { name, text }: CitedCode): number[] {
  const word = wholeWord(name ?? '');
  const quoted = squeezed(text.split(/\.{3}|…/, 1)[0] ?? '');
  const holds = (line: string): boolean =>
    name === null ? squeezed(line).includes(quoted) : word.test(line);
  return lines.flatMap((line, index) => (holds(line) ? index + 1 : []));
}

/** The definition if there is one, else the nearest use. */
export function likeliestLine(
  lines: readonly string[],
  holding: number[],
  near: number,
): number | null {
  const byDistance = holding.toSorted(
    (one, other) => Math.abs(one - near) - Math.abs(other - near),
  );
  return (
    byDistance.find((line) => scanDeclarations(lines[line - 1] ?? '').length > 0) ??
    byDistance[0] ??
    null
  );
}

/** The one line that holds the code, or the one that defines it unless a use is nearer to `near`. */
export function onlyLine(lines: readonly string[], code: CitedCode, near: number): number | null {
  const holding = linesHolding(lines, code);
  const definitions = holding.filter((line) =>
    looksDeclared(lines[line - 1] ?? '', code.name ?? ''),
  );
  const [only, ...others] = code.name !== null && holding.length > 1 ? definitions : holding;
  if (only === undefined || others.length > 0) return null;
  return holding.some((line) => Math.abs(line - near) < Math.abs(only - near)) ? null : only;
}

/** Whether the cited lines hold the code, or lie in the body that it opens. */
export function isAtLines(
  lines: readonly string[],
  holding: number[],
  { first, last }: CitedLines,
): boolean {
  if (holding.some((line) => line >= first - SLACK && line <= last + SLACK)) return true;
  const holders = new Set(holding);
  return enclosingLines(lines, first).some((line) => holders.has(line));
}

/** The lines above that open the blocks around a line, going by indentation. */
function enclosingLines(lines: readonly string[], line: number): number[] {
  const enclosing: number[] = [];
  let depth = Infinity;
  for (let number = Math.min(line, lines.length); number >= 1 && depth > 0; number--) {
    const text = lines[number - 1] ?? '';
    // A bracket alone ends a signature or opens a body; the name stands above it.
    const indent = /^\s*($|[){]|#|\/\/)/.test(text)
      ? Infinity
      : text.length - text.trimStart().length;
    if (indent >= depth) continue;
    enclosing.push(number);
    depth = /^\s*\}/.test(text) && number === line ? indent + 1 : indent;
  }
  return enclosing;
}
