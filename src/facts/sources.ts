import type { Settings } from '../config/settings.js';
import type { Cache } from '../core/cache.js';
import type { Grammars } from '../core/ports/grammars.js';
import type { Repository } from '../core/ports/repository.js';
import { overlay, type Snapshot, snapshotAt } from '../repo/snapshot.js';
import { createSpecReader } from '../spec/reader.js';
import type { SpecReader } from '../spec/spec.js';
import { collectPosition } from './git/collect.js';
import type { Position } from './git/position.js';
import { withUncommitted } from './git/uncommitted.js';
import type { CheckRequest } from './request.js';

/** What a snapshot counts for in the cache, which so keeps few of them. */
const SNAPSHOT_SIZE = 1_000_000;

/** The repository as one check sees it. */
export interface Sources {
  settings: Settings;
  repository: Repository;
  position: Position;
  /** Base's tip; in a stack, with the changes of the layers below. */
  base: Snapshot;
  /** `base` with the branch's changes applied. */
  merged: Snapshot;
  reader: SpecReader;
  grammars: Grammars;
  /** For parses, which outlive the check. */
  cache: Cache;
}

export async function openSources(request: CheckRequest, cache: Cache): Promise<Sources> {
  const { settings, repository, grammars } = request;
  const reader = createSpecReader(settings, cache);
  const [tip, committed] = await Promise.all([
    // A long-lived session indexes base's files only once.
    cache(`files of ${request.base.commit}`, SNAPSHOT_SIZE, () =>
      snapshotAt(repository, request.base.commit),
    ),
    collectPosition(request),
    // Started early; `withUncommitted` gets the same answer.
    request.workingTree?.uncommitted(),
  ]);
  const position = await withUncommitted(committed, request, reader);
  const base = position.below ? overlay({ repository }, tip, position.below.changes) : tip;
  const merged = overlay(request, base, position.branchChanges);
  return { settings, repository, grammars, cache, reader, position, base, merged };
}
