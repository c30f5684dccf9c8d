import type { Parser } from 'web-tree-sitter';

/** Gives a parser for a tree-sitter grammar, loading it on first use. Null if memory is refused. */
export type Grammars = (grammar: string) => Promise<Parser | null>;
