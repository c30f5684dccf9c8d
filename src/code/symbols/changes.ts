/** What became of the symbols that a spec names in one changed file. */
export type SymbolChanges =
  /** `named` is never empty; `changed` is the part of it that base edited or removed. */
  | { kind: 'compared'; named: string[]; changed: string[] }
  /** The spec names no symbol of the file, so the whole file counts. */
  | { kind: 'whole-file' }
  /** The spec names symbols, but the language has no grammar or the file does not parse. */
  | { kind: 'unreadable'; reason: string };
