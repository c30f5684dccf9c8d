import { countsAsWork } from '../core/file-kinds.js';
import { MAX_SPEC_BYTES, MAX_SPECS } from '../core/limits.js';
import { type FileChange, textOf } from '../core/ports/repository.js';
import { type Reference, willTouch } from '../repo/reference.js';
import { createResolver } from '../repo/resolve.js';
import { readEntries, snapshotAt } from '../repo/snapshot.js';
import { mainSpecOf } from '../spec/openspec/paths.js';
import { readDelta } from '../spec/openspec/requirements.js';
import type { Sources } from './sources.js';

export interface OpenPullRequest {
  number: number;
  url: string;
  /** Its head commit, which the repository must hold. */
  head: string;
}

/** The files that a spec of an open pull request plans to change. */
export interface OpenPlan {
  pullRequest: OpenPullRequest;
  spec: string;
  paths: string[];
  /** For an OpenSpec delta: the requirements that it names. */
  requirements?: string[];
}

/** The source file that a line still plans to change, if it plans to. */
export function plannedPath(reference: Reference): string | null {
  const { targetPath: path, mood } = reference;
  return path !== null && willTouch(reference) && mood !== 'done' && countsAsWork(path)
    ? path
    : null;
}

type OnBase = Pick<Sources, 'repository' | 'settings' | 'reader'> & { base: { commit: string } };

async function changedSpecs(
  { repository, reader, base }: OnBase,
  head: string,
): Promise<FileChange[]> {
  const mergeBase = await repository.mergeBase(base.commit, head);
  const changes = mergeBase ? await repository.diff(mergeBase, head, 'without-renames') : [];
  const moved = new Set(changes.map(({ before }) => before?.id));
  return changes
    .filter(
      ({ path, after }) =>
        after && !moved.has(after.id) && (reader.isSpec(path) || mainSpecOf(path)),
    )
    .slice(0, MAX_SPECS);
}

/** Reads the specs of all the pull requests in one batch. */
export async function collectOpenPlans(
  sources: OnBase,
  pullRequests: readonly OpenPullRequest[],
): Promise<OpenPlan[]> {
  const { repository, settings, reader, base } = sources;
  const files = [];
  for (const pullRequest of pullRequests) {
    const changes = await changedSpecs(sources, pullRequest.head);
    files.push(...changes.map(({ path, after }) => ({ pullRequest, path, entry: after })));
  }
  const contents = await readEntries(sources, files, MAX_SPEC_BYTES);
  const resolve = createResolver(await snapshotAt(repository, base.commit), settings);
  return files.flatMap(({ pullRequest, path }, index): OpenPlan | [] => {
    const text = textOf(contents[index]) ?? '';
    if (mainSpecOf(path)) {
      const requirements = readDelta(text).map(({ name }) => name);
      return { pullRequest, spec: path, paths: [], requirements };
    }
    const document = reader.read(path, text);
    if (!settings.doc_type_rules[document.docType].enabled || document.status !== 'open') return [];
    const references = resolve(document, { siblings: [] });
    return { pullRequest, spec: path, paths: references.flatMap((it) => plannedPath(it) ?? []) };
  });
}
