import { type Correction, differsInCase, typoIn } from '../core/correction.js';
import { fileNameOf, folderOf } from '../core/paths.js';
import type { Reference } from '../repo/reference.js';
import { needsFile } from '../spec/steps.js';

/** Turns the path `from` into `to`, and keeps the way that the line writes it, such as `./` or `../`. */
function movedPath(
  text: string,
  from: string,
  to: string,
  kind: Correction['kind'],
): Correction | undefined {
  const withEnd = (old: string, now: string): Correction => ({
    written: text,
    replacement: text.slice(0, -old.length) + now,
    kind,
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
  const { text, absence, action, expects, form } = reference;
  // Another line may bring the file about.
  if (absence?.origin === 'sketch') return undefined;
  if (!absence || meant === null || expects !== 'present' || history === 'deleted')
    return undefined;
  if (differsInCase(absence.path, meant)) return movedPath(text, absence.path, meant, 'path');
  const isChanged = action === 'change' && needsFile(reference);
  // Only an order or a link needs the file as it is today. A mention may speak of the past.
  if (history === 'renamed')
    return isChanged || form === 'link'
      ? movedPath(text, absence.path, meant, 'rename')
      : undefined;
  return (isChanged || action === 'read') && typoIn(absence.path, meant)
    ? movedPath(text, absence.path, meant, 'path')
    : undefined;
}

/** For one cited line whose one piece of code has one place now. A range could end anywhere. */
export function slidLine(
  { citedLines, citedCode }: Reference,
  onlyPlace: number | null,
): Correction | undefined {
  const isOneLine = citedLines !== null && citedLines.first === citedLines.last;
  return isOneLine && citedCode.length === 1 && onlyPlace !== null
    ? { written: String(citedLines.first), replacement: String(onlyPlace), kind: 'line' }
    : undefined;
}
