import { nearSpelling } from '../../core/spelling.js';
import { keyOf, type TableEdit } from './edit.js';
import type { Column, Schema, SchemaLine } from './schema.js';

/** What the spec and its siblings do besides the edit at hand, by `keyOf`. */
export interface Plans {
  introduced: ReadonlySet<string>;
  dropped: ReadonlySet<string>;
}

/** How a statement does not fit the schema. */
export interface Conflict {
  /** It creates what `exists`, or alters what is `absent`. */
  problem: 'exists' | 'absent';
  /** Where the schema defines it or, for an absent column, its table. */
  definition: SchemaLine | null;
  /** The one near spelling that the schema has. */
  suggestion: string | null;
}

function exists({ definition }: Column): Conflict {
  return { problem: 'exists', definition, suggestion: null };
}

function absent(name: string, among: Map<string, Column>, table?: Column): Conflict {
  const suggestion = nearSpelling(
    name,
    [...among.values()].map((known) => known.name),
  );
  return { problem: 'absent', definition: table?.definition ?? null, suggestion };
}

/** Whether the table could lie outside what the schema files show. */
function mayBeElsewhere(key: string, { qualifiedNames, namespaces, otherWords }: Schema): boolean {
  const [name = key, namespace] = key.split('.').reverse();
  // Prisma keeps tables of its own under such names.
  if (name.startsWith('_') || otherWords.has(name)) return true;
  return namespace === undefined ? qualifiedNames.has(name) : !namespaces.has(namespace);
}

function tableConflict(edit: TableEdit, schema: Schema, plans: Plans): Conflict | null {
  const key = keyOf(edit.table);
  const table = schema.tables.get(key);
  if (edit.action === 'create') return table && !plans.dropped.has(key) ? exists(table) : null;
  if (table || plans.introduced.has(key) || mayBeElsewhere(key, schema)) return null;
  return absent(edit.table, schema.tables);
}

function columnConflict(
  edit: TableEdit,
  name: string,
  schema: Schema,
  plans: Plans,
): Conflict | null {
  const table = schema.tables.get(keyOf(edit.table));
  if (!table || plans.dropped.has(keyOf(edit.table))) return null;
  const key = keyOf(edit.table, name);
  const column = table.columns.get(keyOf(name));
  if (edit.action === 'create') return column && !plans.dropped.has(key) ? exists(column) : null;
  const isIntroduced = plans.introduced.has(key) || plans.introduced.has(keyOf(name));
  if (column || table.open || isIntroduced || schema.otherWords.has(keyOf(name))) return null;
  return absent(name, table.columns, table);
}

export function conflictOf(edit: TableEdit, schema: Schema, plans: Plans): Conflict | null {
  if (edit.guarded || schema.tables.size === 0) return null;
  return edit.column === null
    ? tableConflict(edit, schema, plans)
    : columnConflict(edit, edit.column, schema, plans);
}
