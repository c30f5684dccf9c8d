import { type Correction, isSlip } from '../core/correction.js';
import { fileNameOf, folderOf } from '../core/paths.js';
import type { Reference } from '../repo/reference.js';
import { needsFile } from '../spec/steps.js';

/** Turns the path `from` into `to`, and keeps the way that the line writes it, such as `./` or `../`. */
export function movedPath(text: string, from: string, to: string): Correction | undefined {
  const withEnd = (old: string, now: string): Correction => ({
    written: text,
    replacement: text.slice(0, -old.length) + now,
  });
  if (text.endsWith(from)) return withEnd(from, to);
  const isInPlace = folderOf(from) === folderOf(to) && text.endsWith(fileNameOf(from));
  return isInPlace ? withEnd(fileNameOf(from), fileNameOf(to)) : undefined;
}

/**
 * For an absent file and the one that it may mean. A line that could create its file may mean what
 * it says, and one that deletes must not be turned on another file.
 */
export function missingPath(
  reference: Reference,
  meant: string | null,
  history: 'renamed' | 'deleted' | null,
): Correction | undefined {
  const { text, absence, action, expects } = reference;
  // Another line may bring the file about.
  if (absence?.origin === 'sketch') return undefined;
  if (!absence || meant === null || expects !== 'present' || history === 'deleted')
    return undefined;
  const isSameFile =
    absence.path.toLowerCase() === meant.toLowerCase() ||
    (history === 'renamed' && action !== 'delete');
  const mayBeMisspelt = action === 'read' || (action === 'change' && needsFile(reference));
  return isSameFile || (mayBeMisspelt && isSlip(absence.path, meant))
    ? movedPath(text, absence.path, meant)
    : undefined;
}

/** For one cited line whose one piece of code has one place now. A range could end anywhere. */
export function slidLine(
  { citedLines, citedCode }: Reference,
  onlyPlace: number | null,
): Correction | undefined {
  const isOneLine = citedLines !== null && citedLines.first === citedLines.last;
  return isOneLine && citedCode.length === 1 && onlyPlace !== null
    ? { written: String(citedLines.first), replacement: String(onlyPlace) }
    : undefined;
}
