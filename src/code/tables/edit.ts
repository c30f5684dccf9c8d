/** One thing that SQL or a Prisma model does to a table or, with `column`, to a column of it. */
export interface TableEdit {
  action: 'create' | 'alter' | 'drop';
  /** As written, without quotes and without the default schema. */
  table: string;
  column: string | null;
  line: number;
  /** It cannot fail for what exists, as with `IF EXISTS`. */
  guarded: boolean;
  /** A rename is a drop and then a create that takes over from this name. */
  renames?: string;
  /** A table that also has columns which it does not list, as with `CREATE TABLE … AS`. */
  open?: boolean;
}

/** Dialects differ on letter case, so it never decides. */
export function keyOf(...names: (string | null)[]): string {
  return names.join(' ').trim().toLowerCase();
}
