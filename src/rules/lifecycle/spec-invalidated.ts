import { posix } from 'node:path';
import { type FileChange, textOf } from '../../core/ports/repository.js';
import type { Rule } from '../../engine/rule.js';
import type { Sources } from '../../engine/sources.js';
import { readSiblings } from '../../engine/specs/siblings.js';
import { commitsByPath } from '../../repo/commits-by-path.js';
import type { Reference } from '../../repo/reference.js';
import { createResolver } from '../../repo/resolve.js';
import { hasSummary } from '../../spec/plan/plan.js';
import type { SpecDocument } from '../../spec/spec.js';
import { needsFile } from '../../spec/steps.js';
import { whatHappened } from '../evidence.js';
import { doneUnmarked, looksFinished } from './finished.js';
import { changedSince } from './landing.js';
import { openWorkOf } from './open-work.js';

/** A file that the branch takes away from an unfinished spec on base. */
interface Invalidation {
  spec: string;
  reference: Reference;
  change: FileChange;
}

/** Base's specs, as the branch leaves them, whose text holds the name of a removed file. */
async function specsNaming(sources: Sources, removals: FileChange[]): Promise<SpecDocument[]> {
  const { base, merged, reader, settings } = sources;
  const names = new Set(removals.map(({ oldPath }) => posix.basename(oldPath)));
  const paths = base.entries
    .keys()
    .filter(
      (path) =>
        reader.isSpec(path) && !reader.isArchived(path) && !hasSummary(path, merged.entries),
    );
  return [...(await merged.read(paths))]
    .map(([path, content]) => ({ path, text: textOf(content) ?? '' }))
    .filter(({ text }) => [...names].some((name) => text.includes(name)))
    .map(({ path, text }) => reader.read(path, text))
    .filter(
      ({ docType, finishedByStatus }) =>
        settings.doc_type_rules[docType].enabled && !finishedByStatus,
    );
}

/** The lines that plan to modify a removed file, unless the spec itself may want it gone. */
function strandedLines(
  { text }: SpecDocument,
  references: Reference[],
  work: Reference[],
  removed: ReadonlyMap<string | null, FileChange>,
): Omit<Invalidation, 'spec'>[] {
  const foreseen = new Set(
    references.filter(({ intent }) => intent === 'delete').map(({ path }) => path),
  );
  // A loose list of the work's files holds those that it deletes or moves, too.
  const foretells = {
    D: /\bdelet|\bgit rm\b|删除|削除/i.test(text),
    R: /\b(git mv|move|rename)\b/i.test(text),
  };
  return work.flatMap((reference) => {
    const change = removed.get(reference.meant);
    if (!change || reference.intent !== 'modify' || foreseen.has(reference.path)) return [];
    const isLoose = !needsFile(reference) && reference.task === null;
    return isLoose && foretells[change.after ? 'R' : 'D'] ? [] : { reference, change };
  });
}

async function invalidations(sources: Sources, now: Date): Promise<Invalidation[]> {
  const { repository, position, merged, base, settings } = sources;
  const removals = position.branchChanges.filter(({ oldPath }) => !merged.entries.has(oldPath));
  if (removals.length === 0) return [];
  const documents = await specsNaming(sources, removals);
  const siblingsOf = await readSiblings(sources, documents);
  const paths = documents.map(({ path }) => path);
  const edits = commitsByPath(
    await repository.history({ to: position.base.commit, paths, mainline: true }),
  );
  const removed = new Map<string | null, FileChange>(
    removals.map((change) => [change.oldPath, change]),
  );
  const resolve = createResolver(base, settings);

  const found: Invalidation[] = [];
  for (const document of documents) {
    const siblings = siblingsOf.get(document.path) ?? [];
    const commits = edits.get(document.path) ?? [];
    const landing = commits.at(-1);
    if (!landing || looksFinished(document, siblings, commits[0], now)) continue;
    const references = resolve(document, { siblings });
    const work = references
      .filter(openWorkOf(document))
      .filter(({ intent }) => intent !== 'mention');
    const stranded = strandedLines(document, references, work, removed);
    if (stranded.length === 0) continue;
    const done = doneUnmarked(document, work, await changedSince(sources, landing));
    const pending = stranded.filter(({ change }) => !done.has(change.oldPath));
    found.push(...pending.map((line) => ({ spec: document.path, ...line })));
  }
  return found;
}

export const specInvalidated: Rule = {
  name: 'SPEC_INVALIDATED',
  category: 'CONTEXT',
  severity: 'WARN',
  docs: {
    summary: 'The pull request renames or deletes a file that an unfinished spec plans to modify.',
    description:
      "It applies to every pull request. A spec is finished when it is archived, its status says so, or all its boxes are ticked. One with no boxes is finished when its siblings' boxes are all ticked, or 30 days after its last edit. A plan with a summary beside it, and a spec with no ticks whose files have since been worked on, count as carried out.",
    wrong:
      'git mv src/cart.ts src/basket.ts   (a merged spec still says "- [ ] Update src/cart.ts")',
    right: 'The same pull request writes `src/basket.ts` in the spec.',
  },
  check: async (context) =>
    (context.request.drafts ? [] : await invalidations(context, context.now)).map(
      ({ spec, reference, change }) => {
        const newName = change.status === 'R' ? change.path : null;
        return {
          spec,
          line: reference.line,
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
      },
    ),
};
