import { structuredPatch } from 'diff';
import {
  affectsBuild,
  countsAsWork,
  isAttachment,
  isGenerated,
  isTest,
} from '../../core/file-kinds.js';
import { flatMapAsync } from '../../core/group.js';
import type { FileChange } from '../../core/ports/repository.js';
import type { CheckRequest } from '../../facts/request.js';
import { readChange } from '../../repo/snapshot.js';
import { isPlanningRecord } from '../../spec/plan/plan.js';
import type { Exhibit } from '../context/budget.js';
import { withClippedLines } from './clip.js';

/** The others are only listed, and the model can read them. */
const MAX_DIFFS = 60;
/** A diff takes quadratic time in the number of edits. */
const MAX_EDITS = 3000;

function isHandWritten({ path }: FileChange): boolean {
  return !isGenerated(path) && !isAttachment(path) && !isPlanningRecord(path);
}

/** Whether these changes hold work on a spec, and not only more documents. */
export function carriesCode(changes: readonly FileChange[]): boolean {
  return changes.some((change) => isHandWritten(change) && countsAsWork(change.path));
}

function rankOf({ path }: FileChange): number {
  return countsAsWork(path) ? Number(isTest(path)) : 2;
}

function unifiedDiff(before: string, after: string): string {
  const options = { stripTrailingCr: true, maxEditLength: MAX_EDITS };
  const patch = structuredPatch('', '', before, after, '', '', options);
  if (!patch) return '[Most of it is rewritten. Read the file.]';
  return patch.hunks.flatMap(({ newStart, lines }) => [`@@ ${newStart}`, ...lines]).join('\n');
}

/** The list of the branch's changes, and the diffs of its code. */
export async function readDiff(
  request: CheckRequest,
  changes: readonly FileChange[],
): Promise<Exhibit[]> {
  const { redact } = request;
  const shown = changes
    .filter(
      (change) =>
        change.after?.kind === 'file' && isHandWritten(change) && affectsBuild(change.path),
    )
    .sort((one, other) => rankOf(one) - rankOf(other))
    .slice(0, MAX_DIFFS);
  const diffs = await flatMapAsync(shown, async (change) => {
    const [old, now] = await readChange(request, change);
    if (old === undefined || now === undefined || old === now) return [];
    // Redacted first: a hunk may hold the middle of a private key, which is not recognised alone.
    const text =
      old === ''
        ? redact(now).trimEnd().replace(/^/gm, '+')
        : unifiedDiff(redact(old), redact(now));
    return [{ heading: `### ${change.path}`, ...withClippedLines(text) }];
  });
  const list = changes.map(({ status, path, oldPath }) =>
    status === 'R' ? `R ${oldPath} -> ${path}` : `${status} ${path}`,
  );
  return [{ heading: '### All changed files', text: list.join('\n') }, ...diffs];
}
