import type { CheckedSpec } from '../../engine/change.js';
import { lazy } from '../../core/once.js';
import type { SchemaText, TableConflict, TableFacts } from './facts.js';
import { conflictOf } from '../../code/tables/conflicts.js';
import { keyOf, type TableEdit } from '../../code/tables/edit.js';
import { allEdits, introducedKeys, plannedEdits } from '../../code/tables/planned.js';
import { readSchema, type Schema } from '../../code/tables/schema.js';

/** More than this says that the spec is about another database. */
const MAX_CONFLICTS = 50;

/** Whoever edits a merged spec need not hear that its earlier statements have been carried out. */
function isHistory({ edit, addedLines }: CheckedSpec, line: number): boolean {
  return edit !== 'unchanged' && !addedLines.has(line);
}

function conflictsOf(spec: CheckedSpec, edits: TableEdit[], schema: Schema): TableConflict[] {
  const { document, siblings } = spec;
  const lines = document.text.split('\n');
  const introduced = introducedKeys([document, ...siblings]);
  const drops = siblings.flatMap(allEdits).filter(({ action }) => action === 'drop');
  const dropped = new Set(drops.map(({ table, column }) => keyOf(table, column)));
  const conflicts = new Map<string, TableConflict>();
  for (const edit of edits) {
    const { table, column, line } = edit;
    const key = keyOf(table, column);
    const isSkipped = conflicts.has(key) || isHistory(spec, line);
    const conflict = isSkipped ? null : conflictOf(edit, schema, { introduced, dropped });
    const statement = lines[line - 1] ?? '';
    if (conflict)
      conflicts.set(key, { spec: document.path, line, statement, table, column, ...conflict });
    if (conflicts.size === MAX_CONFLICTS) break;
    if (edit.action === 'drop') dropped.add(key);
  }
  return [...conflicts.values()];
}

/** Holds the specs' SQL against `schemas`, the whole texts of the schema files on base. */
export function collectTables(specs: CheckedSpec[], schemas: SchemaText[]): TableFacts {
  const schema = lazy(() => readSchema(schemas));
  const conflicts = specs.flatMap((spec) => {
    const edits = schemas.length > 0 ? plannedEdits(spec.document) : [];
    return edits.length > 0 ? conflictsOf(spec, edits, schema()) : [];
  });
  return { conflicts };
}
