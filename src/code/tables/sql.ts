import { wordSet } from '../../vocabulary/word-set.js';
import type { TableEdit } from './edit.js';
import { Cursor, type SqlToken, tokenize } from './sql-tokens.js';

const DEFAULT_SCHEMAS = ['public', 'main', 'dbo'];
const CONSTRAINTS = ['CONSTRAINT', 'PRIMARY', 'FOREIGN', 'UNIQUE', 'CHECK'];
/** They start an index in MySQL, and are fine names for a column elsewhere. */
const INDEXES = ['KEY', 'INDEX', 'FULLTEXT', 'SPATIAL', 'EXCLUDE', 'PARTITION'];
const COLUMN_ACTIONS = ['ADD', 'DROP', 'ALTER', 'MODIFY', 'CHANGE', 'RENAME'];
const OTHER_ACTIONS = wordSet('ENABLE DISABLE FORCE SET OWNER VALIDATE ATTACH DETACH');

/** The table that a statement is about. */
type TableTarget = Pick<TableEdit, 'table' | 'line' | 'guarded'>;

function tableName(cursor: Cursor): string | undefined {
  const first = cursor.name();
  if (first === undefined || !cursor.accept('.')) return first;
  const name = cursor.name();
  return name && (DEFAULT_SCHEMAS.includes(first.toLowerCase()) ? name : `${first}.${name}`);
}

function guard(cursor: Cursor): boolean {
  return cursor.accept('IF', 'EXISTS') || cursor.accept('IF', 'NOT', 'EXISTS');
}

function target(cursor: Cursor): TableTarget | undefined {
  const guarded = guard(cursor);
  cursor.accept('ONLY');
  const line = cursor.peek()?.line ?? 0;
  const table = tableName(cursor);
  return table === undefined ? undefined : { table, line, guarded };
}

/** `KEY by_name (name)` lists columns, where the column `key varchar(20)` gives a size. */
function isIndex(item: Cursor): boolean {
  const listsColumns = (at: number): boolean =>
    item.peek(at)?.keyword === '(' && item.peek(at + 1)?.isName === true;
  return item.at(INDEXES) && [1, 2, 3].some(listsColumns);
}

function columnsIn(items: Cursor[], owner: TableTarget): TableEdit[] {
  return items.flatMap((item) => {
    const line = item.peek()?.line ?? owner.line;
    const column = item.at([...CONSTRAINTS, 'LIKE']) || isIndex(item) ? undefined : item.name();
    return column === undefined ? [] : { ...owner, action: 'create', column, line };
  });
}

function createTable(cursor: Cursor, guarded: boolean): TableEdit[] {
  const found = target(cursor);
  if (!found) return [];
  const owner = { ...found, guarded: guarded || found.guarded };
  const table = { ...owner, action: 'create', column: null } as const;
  if (cursor.at(['AS', 'LIKE', 'PARTITION', 'USING', 'OF'])) return [{ ...table, open: true }];
  if (!cursor.accept('(')) return [];
  const items = cursor.list();
  const open = cursor.at(['INHERITS']) || items.some((item) => item.at(['LIKE', '...', '…']));
  return [{ ...table, open }, ...columnsIn(items, { ...owner, guarded: true })];
}

function renameTable(owner: TableTarget, name: string | undefined): TableEdit[] {
  if (name === undefined) return [];
  return [
    { ...owner, action: 'drop', column: null },
    { ...owner, action: 'create', column: null, table: name, renames: owner.table },
  ];
}

function alterColumn(verb: string, cursor: Cursor, table: TableTarget): TableEdit[] {
  const owner = { ...table, guarded: guard(cursor) || table.guarded };
  if (verb === 'ADD' && cursor.accept('(')) return columnsIn(cursor.list(), owner);
  const column = cursor.name();
  if (column === undefined) return [];
  if (verb === 'ADD') return [{ ...owner, action: 'create', column }];
  if (verb === 'DROP') return [{ ...owner, action: 'drop', column }];
  if (verb === 'RENAME' && !cursor.accept('TO')) return [];
  const name = verb === 'RENAME' || verb === 'CHANGE' ? (cursor.name() ?? column) : column;
  if (name === column) return [{ ...owner, action: 'alter', column }];
  return [
    { ...owner, action: 'drop', column },
    { ...owner, action: 'create', column: name },
  ];
}

function alterAction(cursor: Cursor, table: TableTarget): TableEdit[] {
  const { keyword: verb = '', line = table.line } = cursor.peek() ?? {};
  const touch: TableEdit = { ...table, action: 'alter', column: null };
  if (!COLUMN_ACTIONS.includes(verb)) return OTHER_ACTIONS.has(verb) ? [touch] : [];
  cursor.accept(verb);
  if (verb === 'RENAME' && (cursor.accept('TO') || cursor.accept('AS'))) {
    return renameTable(table, tableName(cursor));
  }
  const namesIndex = verb === 'ADD' ? isIndex(cursor) : cursor.at(INDEXES);
  const isColumn = cursor.accept('COLUMN') || !(namesIndex || cursor.at(CONSTRAINTS));
  return isColumn ? [touch, ...alterColumn(verb, cursor, { ...table, line })] : [touch];
}

function editsOf(cursor: Cursor): TableEdit[] {
  if (cursor.accept('CREATE')) {
    const replaces = cursor.accept('OR', 'REPLACE');
    const isTemporary = cursor.accept('TEMP') || cursor.accept('TEMPORARY');
    ['UNLOGGED', 'VIRTUAL', 'FOREIGN'].forEach((kind) => cursor.accept(kind));
    return cursor.accept('TABLE') ? createTable(cursor, replaces || isTemporary) : [];
  }
  if (cursor.accept('ALTER', 'TABLE')) {
    const table = target(cursor);
    return table ? cursor.list().flatMap((action) => alterAction(action, table)) : [];
  }
  if (cursor.accept('DROP', 'TABLE')) {
    const guarded = guard(cursor);
    return cursor.list().flatMap((item) => {
      const table = target(item);
      return table ? { ...table, guarded, action: 'drop', column: null } : [];
    });
  }
  if (!cursor.accept('RENAME', 'TABLE')) return [];
  return cursor.list().flatMap((item) => {
    const table = target(item);
    return table && item.accept('TO') ? renameTable(table, tableName(item)) : [];
  });
}

/** Specs leave out semicolons, so the start of a statement also ends the one before. */
function statementsOf(tokens: SqlToken[]): { tokens: SqlToken[]; inBody: boolean }[] {
  const statements: ReturnType<typeof statementsOf> = [];
  let inBody = false;
  tokens.forEach((token, index) => {
    const { keyword } = token;
    if (keyword.length > 1 && keyword.startsWith('$')) inBody = !inBody;
    const starts =
      ['CREATE', 'INSERT', 'SELECT', ';'].includes(keyword) ||
      (['ALTER', 'DROP', 'RENAME'].includes(keyword) && tokens[index + 1]?.keyword === 'TABLE');
    if (starts) statements.push({ tokens: [], inBody });
    statements.at(-1)?.tokens.push(token);
  });
  return statements;
}

/** Reads PostgreSQL, MySQL and SQLite, and passes over whatever it does not know. */
export function readSql(sql: string, firstLine = 1): TableEdit[] {
  return statementsOf(tokenize(sql, firstLine)).flatMap(({ tokens, inBody }) =>
    // A `DO $$ … $$` block does its own checking.
    editsOf(new Cursor(tokens)).map((edit) => (inBody ? { ...edit, guarded: true } : edit)),
  );
}
