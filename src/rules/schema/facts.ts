export interface SchemaText {
  path: string;
  text: string;
}

export interface SchemaLine extends SchemaText {
  line: number;
}

/** A statement of a spec that does not fit the schema on base. */
export interface TableConflict {
  spec: string;
  line: number;
  /** That line of the spec. */
  statement: string;
  table: string;
  /** Null when it is about the table itself. */
  column: string | null;
  /** It creates what `exists`, or alters what is `absent`. */
  problem: 'exists' | 'absent';
  /** Where the schema defines it or, for an absent column, its table. */
  definition: SchemaLine | null;
  /** The one near spelling that the schema has. */
  suggestion: string | null;
}

export interface TableFacts {
  conflicts: TableConflict[];
}
