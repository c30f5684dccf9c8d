const INSERT = /\bINSERT\s+(?:OR \w+ )?INTO\s+"?(\w+)"?\s*\(([\w\s,"]+)\)/gi;

export interface InsertedColumn {
  table: string;
  column: string;
  /** Of the `INSERT`, counted from 1. */
  line: number;
}

/** The columns that each `INSERT` lists, in SQL or in the strings of any language. */
export function insertedColumns(code: string): InsertedColumn[] {
  return [...code.matchAll(INSERT)].flatMap(({ 1: table = '', 2: list = '', index }) => {
    const line = code.slice(0, index).split('\n').length;
    return (list.match(/\w+/g) ?? []).map((column) => ({ table, column, line }));
  });
}
