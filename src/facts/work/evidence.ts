import { bareCode } from '../../code/tokens.js';
import { countsAsWork, isSourceCode } from '../../core/file-kinds.js';
import { flatMapAsync } from '../../core/group.js';
import { fileNameOf } from '../../core/paths.js';
import { ignoredAmong } from '../../repo/ignored.js';
import { type Reference, willTouch } from '../../repo/reference.js';
import { readChange } from '../../repo/snapshot.js';
import { hasSummary, isPlanningRecord } from '../../spec/plan/plan.js';
import { createsFile } from '../../spec/steps.js';
import { recentRemovals } from '../git/removals.js';
import type { CheckRequest } from '../request.js';
import type { Sources } from '../sources.js';
import type { ResolvedSpec } from '../specs/checked.js';

/** What a spec's word that work is done is held against. */
export interface WorkEvidence {
  /** Named files in which the branch changes, or adds, nothing but comments and white space. */
  cosmetic: ReadonlySet<string>;
  /** Absent files that a true record may name: base once had them, or git ignores them. */
  explained: ReadonlySet<string>;
}

/** The file that a line surely puts work into, if it is not there. */
function absentFile({ absence, action, confidence, shape, mood }: Reference): string | undefined {
  const isWritten = (action === 'create' || action === 'change') && confidence !== 'guess';
  if (!absence || !isWritten || shape !== 'file' || mood === 'hypothetical') return undefined;
  const { path, isLocal, isForeign } = absence;
  const isOwn = path.includes('/') ? confidence === 'certain' || isLocal : isSourceCode(path);
  return isOwn && !isForeign && !isPlanningRecord(path) ? path : undefined;
}

/** The references on the lines that the branch writes. Base has accepted the others. */
export function newReferences({ references, addedLines }: ResolvedSpec): Reference[] {
  return references.filter(({ line }) => addedLines.has(line));
}

/** The files that show these orders carried out, and those that show the opposite. */
export function weigh(
  references: readonly Reference[],
  { explained }: WorkEvidence,
  isWorkedOn: (path: string) => boolean,
): { shown: number; lacking: number } {
  const orders = references.filter((it) => willTouch(it) && it.mood !== 'hypothetical');
  const deleted = new Set(orders.flatMap((it) => (it.action === 'delete' && it.targetPath) || []));
  const shown = new Set<string>();
  const lacking = new Set<string>();
  for (const reference of orders) {
    const { action, confidence, path, targetPath } = reference;
    const absent = absentFile(reference);
    if (absent !== undefined && !explained.has(absent) && !deleted.has(absent)) lacking.add(absent);
    if (targetPath === null) continue;
    if (isWorkedOn(targetPath) || (path !== null && createsFile(reference))) shown.add(targetPath);
    else if (path !== null && action === 'delete' && confidence === 'certain')
      lacking.add(targetPath);
  }
  return { shown: shown.size, lacking: lacking.size };
}

async function cosmeticChanges(
  { position }: Sources,
  specs: readonly ResolvedSpec[],
  request: CheckRequest,
): Promise<Set<string>> {
  const documents = new Set(specs.flatMap(({ feature }) => feature));
  const names = new Set(
    [...documents].flatMap((it) => it.steps.map(({ text }) => fileNameOf(text))),
  );
  const edits = position.branchChanges.filter(
    ({ path, oldPath, after }) =>
      after && path === oldPath && countsAsWork(path) && names.has(fileNameOf(path)),
  );
  const cosmetic = await flatMapAsync(edits, async (change) => {
    const [old, now] = (await readChange(request, change)).map(
      (text) => text && bareCode(change.path, text),
    );
    return old !== undefined && old === now ? [change.path] : [];
  });
  return new Set(cosmetic);
}

async function explainedAbsences(
  sources: Sources,
  specs: readonly ResolvedSpec[],
): Promise<Set<string>> {
  const { merged } = sources;
  const claimsWork = specs.some(({ feature }) =>
    feature.some(
      ({ status, tasks, steps, path }) =>
        status === 'done' ||
        tasks.some(({ ticked }) => ticked) ||
        steps.some(({ mood }) => mood === 'done') ||
        hasSummary(path, merged.entries),
    ),
  );
  const absent = specs.flatMap(newReferences).flatMap((it) => absentFile(it) ?? []);
  if (!claimsWork || absent.length === 0) return new Set();
  const removalOf = await recentRemovals(sources);
  return new Set([...absent.filter(removalOf), ...(await ignoredAmong(merged, absent))]);
}

export async function gatherEvidence(
  sources: Sources,
  specs: readonly ResolvedSpec[],
  request: CheckRequest,
): Promise<WorkEvidence> {
  const [cosmetic, explained] = await Promise.all([
    cosmeticChanges(sources, specs, request),
    explainedAbsences(sources, specs),
  ]);
  return { cosmetic, explained };
}
