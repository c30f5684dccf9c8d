import { structuredPatch } from 'diff';
import { withoutTrailingSpace } from '../../core/digest.js';
import { counted, firstOf } from '../../core/wording.js';

const MAX_LINES = 24;
const MAX_LINE_LENGTH = 400;
/** A diff takes quadratic time in the number of edits. */
const MAX_EDITS = 1000;

/** The start of a unified diff. An overlong line is left out whole, since a cut could split a secret. */
export function shortDiff(before: string, after: string): string {
  const [old = '', now = ''] = [before, after].map(
    (text) => text && `${withoutTrailingSpace(text)}\n`,
  );
  const patch = structuredPatch('', '', old, now, '', '', { context: 2, maxEditLength: MAX_EDITS });
  if (!patch) return `[more than ${MAX_EDITS} lines differ]`;
  const lines = patch.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  const shown = lines.map((line) =>
    line.length > MAX_LINE_LENGTH ? `${line.charAt(0)}[a very long line]` : line,
  );
  return firstOf(shown, MAX_LINES, (rest) => `[${counted(rest, 'more line')}]`).join('\n');
}
