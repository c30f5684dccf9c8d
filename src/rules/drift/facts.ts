import type { Reference } from '../../repo/reference.js';
import type { Commit, FileChange } from '../../core/ports/repository.js';
import type { SymbolChanges } from '../../code/symbols/changes.js';

/** One file that changed on base after a spec was written. */
export interface Drift {
  spec: string;
  /** The path that the spec means. */
  path: string;
  change: FileChange;
  /** The lines that name it; none for a schema file that the spec leaves out. */
  references: Reference[];
  isSchemaFile: boolean;
  commits: Commit[];
  diff: string;
  /** A digest of base's content; empty if the file is gone. */
  content: string;
  symbols: SymbolChanges;
}
