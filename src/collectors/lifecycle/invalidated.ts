import { posix } from 'node:path';
import type { Invalidation } from '../../domain/lifecycle.js';
import { type FileChange, textOf } from '../../domain/repository.js';
import type { Sources } from '../../domain/sources.js';
import type { SpecDocument } from '../../domain/spec.js';
import { DAY_MS } from '../../domain/time.js';
import { createResolver } from '../references/resolve.js';
import { readSiblings } from '../specs/siblings.js';

/** A spec without boxes cannot say that it is done, so it counts as done after this long. */
const ACTIVE_DAYS = 30;

/** Base's specs, as the branch leaves them, whose text holds the name of a removed file. */
async function specsNaming(sources: Sources, removals: FileChange[]): Promise<SpecDocument[]> {
  const { base, merged, reader, settings } = sources;
  const names = new Set(removals.map(({ oldPath }) => posix.basename(oldPath)));
  const paths = [...base.entries.keys()].filter(
    (path) => reader.isSpec(path) && !reader.isArchived(path),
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

async function recentlyEdited(sources: Sources, paths: string[], now: Date): Promise<Set<string>> {
  const history = await sources.repository.history({
    to: sources.position.base.commit,
    paths,
    mainline: true,
  });
  const recent = history.filter(
    ({ date }) => now.getTime() - Date.parse(date) < ACTIVE_DAYS * DAY_MS,
  );
  return new Set(recent.flatMap(({ changes }) => changes.map(({ path }) => path)));
}

export async function invalidations(sources: Sources, now: Date): Promise<Invalidation[]> {
  const { position, merged, base, settings } = sources;
  const removals = position.branchChanges.filter(({ oldPath }) => !merged.entries.has(oldPath));
  if (removals.length === 0) return [];
  const documents = await specsNaming(sources, removals);
  const siblingsOf = await readSiblings(sources, documents);
  const boxless = documents.filter(({ tasks }) => tasks.length === 0).map(({ path }) => path);
  const active = await recentlyEdited(sources, boxless, now);
  const removed = new Map(removals.map((change) => [change.oldPath, change]));
  const resolve = createResolver(base, settings);

  return documents.flatMap((document) => {
    const siblings = siblingsOf.get(document.path) ?? [];
    // A design has no boxes of its own; those of its task list tell when it is done.
    const tasks = document.tasks.length > 0 ? document.tasks : siblings.flatMap((it) => it.tasks);
    if (tasks.length > 0 && tasks.every(({ ticked }) => ticked)) return [];
    if (document.tasks.length === 0 && !active.has(document.path)) return [];
    const references = resolve(document, { siblings, formerPaths: [] });
    const foreseen = new Set(
      references.filter(({ intent }) => intent === 'delete').map(({ path }) => path),
    );
    return references.flatMap((reference) => {
      const { path, intent, ticked } = reference;
      const change = path === null || foreseen.has(path) ? undefined : removed.get(path);
      return change && intent === 'modify' && !ticked
        ? { spec: document.path, reference, change }
        : [];
    });
  });
}
