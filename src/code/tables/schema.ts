import { wordsOf } from '../../core/words.js';
import { keyOf, type TableEdit } from './edit.js';
import { readPrisma } from './prisma.js';
import { readSql } from './sql.js';

const SQL_FILE = /\.(sql|ddl|pgsql|psql)$/i;
const PRISMA_FILE = /\.prisma$/i;
/** As golang-migrate, Diesel, Flyway and Sqitch name them. */
const ROLLBACK_FILE = /(^|[/._-])(down|undo|rollback)\.sql$|(^|\/)(U\d[\d._]*__|(revert|down)\/)/;
/** As goose, sql-migrate and dbmate mark it. */
const ROLLBACK_SECTION = /^--[ \t]*(\+goose |\+migrate |migrate:)down\b/im;

export interface SchemaText {
  path: string;
  text: string;
}

export interface SchemaLine extends SchemaText {
  line: number;
}

export interface Column {
  name: string;
  definition: SchemaLine;
}

export interface Table extends Column {
  columns: Map<string, Column>;
  /** It may have columns that are not listed. */
  open: boolean;
}

export interface Schema {
  tables: Map<string, Table>;
  /** For the table `audit.events`, these hold `audit` and `events`. */
  namespaces: Set<string>;
  qualifiedNames: Set<string>;
  /** The words of the schema files in other languages, any of which may name a table or column. */
  otherWords: Set<string>;
}

function editsIn({ path, text }: SchemaText): TableEdit[] {
  if (PRISMA_FILE.test(path)) return readPrisma(text);
  return ROLLBACK_FILE.test(path) ? [] : readSql(text.split(ROLLBACK_SECTION, 1).join(''));
}

function replay(file: SchemaText, tables: Schema['tables']): void {
  const lines = file.text.split('\n');
  let dropped: Table | undefined;
  for (const { action, table: name, column, line, renames, open = false } of editsIn(file)) {
    const definition = { path: file.path, line, text: lines[line - 1] ?? '' };
    const known = tables.get(keyOf(name));
    if (column !== null) {
      if (action === 'create') known?.columns.set(keyOf(column), { name: column, definition });
      if (action === 'drop') known?.columns.delete(keyOf(column));
    } else if (action === 'drop') {
      dropped = known;
      tables.delete(keyOf(name));
    } else if (renames !== undefined) {
      tables.set(keyOf(name), { columns: new Map(), open: true, ...dropped, name, definition });
    } else if (!known) {
      // A table that is first seen in an `ALTER` was created somewhere else.
      tables.set(keyOf(name), {
        name,
        definition,
        columns: new Map(),
        open: open || action === 'alter',
      });
    }
  }
}

export function isReadableSchema(path: string): boolean {
  return SQL_FILE.test(path) || PRISMA_FILE.test(path);
}

/** Applies the files in the order of their names, in which `V2` comes before `V10`. */
export function readSchema(files: readonly SchemaText[]): Schema {
  const isReadable = ({ path }: SchemaText): boolean => isReadableSchema(path);
  const names = new Intl.Collator('en', { numeric: true });
  const tables = new Map<string, Table>();
  for (const file of files.filter(isReadable).sort((a, b) => names.compare(a.path, b.path))) {
    replay(file, tables);
  }
  const others = files.filter((file) => !isReadable(file));
  const qualified = [...tables.keys()]
    .map((key) => key.split('.'))
    .filter(({ length }) => length > 1);
  return {
    tables,
    namespaces: new Set(qualified.flatMap((parts) => parts.slice(0, 1))),
    qualifiedNames: new Set(qualified.flatMap((parts) => parts.slice(1))),
    otherWords: new Set(others.flatMap(({ text }) => wordsOf(text.toLowerCase()))),
  };
}
