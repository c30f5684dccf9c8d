import type { Grammars } from './grammars.js';
import type { Position } from './position.js';
import type { Repository, Snapshot } from './repository.js';
import type { Settings } from './settings.js';
import type { SpecReader } from './spec.js';

/** What a collector reads from. */
export interface Sources {
  settings: Settings;
  repository: Repository;
  position: Position;
  /** Base's tip. */
  base: Snapshot;
  /** Base's tip with the branch's changes applied. */
  merged: Snapshot;
  reader: SpecReader;
  grammars: Grammars;
}
