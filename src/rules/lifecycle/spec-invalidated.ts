import { fileNameOf } from '../../core/paths.js';
import { type FileChange, textOf } from '../../core/ports/repository.js';
import { DAY_MS } from '../../core/time.js';
import type { Context } from '../../engine/context.js';
import { measureProgress, type Progress, workTasks } from '../../engine/progress.js';
import type { Finding, Rule } from '../../engine/rule.js';
import { readSiblings } from '../../engine/specs/siblings.js';
import { commitsByPath } from '../../repo/commits-by-path.js';
import { indexPaths } from '../../repo/path-index.js';
import type { Reference } from '../../repo/reference.js';
import { createResolver } from '../../repo/resolve.js';
import { hasSummary } from '../../spec/plan/plan.js';
import type { SpecDocument } from '../../spec/spec.js';
import { isOpenWork, needsFile } from '../../spec/steps.js';
import { whatHappened } from '../evidence.js';
import { changedSince } from './landing.js';

/** A spec without boxes cannot say that it is done, so it counts as done after this long. */
const ACTIVE_DAYS = 30;

/** Base's unfinished specs, as the branch leaves them, that may hold one of the names. */
async function specsNaming(context: Context, names: string[]): Promise<SpecDocument[]> {
  const { base, merged, reader, settings } = context;
  return [
    ...(await merged.read(
      base.entries
        .keys()
        .filter(
          (path) =>
            reader.isSpec(path) && !reader.isArchived(path) && !hasSummary(path, merged.entries),
        ),
    )),
  ]
    .map(([path, content]) => ({ path, text: textOf(content) ?? '' }))
    .filter(({ text }) => names.some((name) => text.includes(name)))
    .map(({ path, text }) => reader.read(path, text))
    .filter((it) => settings.doc_type_rules[it.docType].enabled && !it.finishedByStatus);
}

/** The lines that still plan to modify a file, unless the spec itself may want it gone. */
function openEdits(document: SpecDocument, references: Reference[]): Reference[] {
  const deleted = new Set(references.filter((it) => it.intent === 'delete').map((it) => it.path));
  // A loose list of the work's files holds those that it deletes or moves, too.
  const mayGo = (it: Reference): boolean =>
    deleted.has(it.path) || (deleted.size > 0 && !needsFile(it) && it.task === null);
  return references.filter(
    (it) => it.intent === 'modify' && isOpenWork(it, document) && !mayGo(it),
  );
}

/** Many specs are carried out and never marked. Boxes that someone keeps are believed over files. */
function isStillPlanned(
  path: string,
  { state, documents, orders }: Progress,
  idleDays: number,
): boolean {
  const tasks = workTasks(documents);
  if (state === 'finished') return false;
  if (tasks.some(({ ticked }) => ticked)) return tasks.some(({ ticked }) => !ticked);
  const changed = orders.filter((order) => order.changed);
  if (tasks.length > 0) return state === 'proposed' || changed.length === 1;
  const isBegun = changed.some((it) => it.path === path || it.reference.intent === 'create');
  return state === 'proposed' && !isBegun && idleDays < ACTIVE_DAYS;
}

function invalidation(spec: string, { line }: Reference, change: FileChange): Finding {
  const newName = change.status === 'R' ? change.path : null;
  return {
    spec,
    line,
    subject: change.oldPath,
    path: change.oldPath,
    title: `\`${change.oldPath}\` is ${whatHappened(change)}, but a spec still plans to modify it`,
    message: `\`${spec}\` is not finished, and would send its reader to a file that is gone.`,
    remedy: newName
      ? `Write \`${newName}\` in the spec, or mark the spec as finished.`
      : 'Update the spec, or mark it as finished.',
    fingerprint: newName ?? '',
    suggestion: newName,
  };
}

export const specInvalidated: Rule = {
  name: 'SPEC_INVALIDATED',
  category: 'CONTEXT',
  severity: 'WARN',
  docs: {
    summary: 'The pull request renames or deletes a file that an unfinished spec plans to modify.',
    description:
      'It applies to every pull request. A feature that is [finished or carried out](lifecycle.md#progress) is left alone, and so is one without boxes 30 days after its last edit.',
    wrong:
      'git mv src/cart.ts src/basket.ts   (a merged spec still says "- [ ] Update src/cart.ts")',
    right: 'The same pull request writes `src/basket.ts` in the spec.',
  },
  async check(context) {
    const { repository, position, merged, base, settings, request, now } = context;
    const removals = position.branchChanges.filter(({ oldPath }) => !merged.entries.has(oldPath));
    if (request.drafts || removals.length === 0) return [];
    const removed = new Map(removals.map((change) => [change.oldPath, change]));
    const documents = await specsNaming(context, [...removed.keys()].map(fileNameOf));
    const siblingsOf = await readSiblings(context, documents);
    const paths = documents.map(({ path }) => path);
    const edits = commitsByPath(
      await repository.history({ to: position.base.commit, paths, mainline: true }),
    );
    const resolve = createResolver(base, settings);
    const findings: Finding[] = [];
    for (const document of documents) {
      const siblings = siblingsOf.get(document.path) ?? [];
      const referencesOf = (part: SpecDocument): Reference[] => resolve(part, { siblings });
      const stranded = openEdits(document, referencesOf(document)).flatMap((reference) => {
        const change = removed.get(reference.meant ?? '');
        return change ? { reference, change } : [];
      });
      const commits = edits.get(document.path) ?? [];
      const [latest, landing] = [commits[0], commits.at(-1)];
      if (!latest || !landing || stranded.length === 0) continue;
      const changes = indexPaths(await changedSince(context, landing));
      const progress = measureProgress(context, { document, siblings }, referencesOf, changes);
      const idleDays = (now.getTime() - Date.parse(latest.date)) / DAY_MS;
      for (const { reference, change } of stranded) {
        if (isStillPlanned(change.oldPath, progress, idleDays))
          findings.push(invalidation(document.path, reference, change));
      }
    }
    return findings;
  },
};
