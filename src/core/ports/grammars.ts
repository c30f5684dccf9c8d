import type { Parser } from 'web-tree-sitter';

/** Gives a parser for a tree-sitter grammar, loading it on first use. */
export type Grammars = (grammar: string) => Promise<Parser>;
