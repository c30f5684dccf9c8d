import type { Grammars } from '../core/ports/grammars.js';
import type { Position } from '../collectors/position-type.js';
import type { Repository, Snapshot } from '../core/ports/repository.js';
import type { Settings } from '../config/settings.js';
import type { SpecReader } from '../spec/spec.js';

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
