import type { Node } from 'web-tree-sitter';
import type { CodeFiles } from '../files.js';
import type { Scope } from '../follow/search.js';
import type { Lookup, MissingLink, Module } from '../lookup.js';
import type { CodeReference, Definition, Import, Source, SourceWithUses, Use } from '../model.js';

/** What one statement of a file, or one member of a type, declares. */
export interface Declaration {
  names: string[];
  /** The type that it belongs to, where it is written outside that type. */
  owner?: string;
  /** The node whose children are its members. */
  body?: Node | null;
}

/**
 * What to make of each type of node, wherever it stands. Tree-sitter's own queries would say the
 * same, but compiling five patterns for TypeScript takes longer than parsing a whole plan.
 */
export type Readers<Item> = Record<string, (node: Node) => Item[]>;

/** A local variable or parameter. Its value is null if nothing says what it holds. */
export interface Binding {
  name: string;
  value: CodeReference | null;
  /** The offsets between which the name means it. Without them, that is its whole function. */
  reach?: { from: number; to: number };
}

export interface Variables {
  bindings: Readers<Binding>;
  /** The types of node that hold variables of their own. */
  functions: readonly string[];
}

export interface Usage extends Variables {
  uses: Readers<Use>;
}

/** `from` is null for a code block whose file is not known. `taken` is the name wanted from the module. */
export type Resolve = (
  specifier: string,
  from: string | null,
  files: CodeFiles,
  taken?: string,
) => Promise<Lookup<Module>>;

export interface Language {
  name: string;
  /** Tree-sitter grammars by file extension. Null for a language that is read by `patterns`. */
  grammars: Partial<Record<string, string | null>>;
  patterns?: {
    declarationsIn(text: string): Source;
    usesIn(text: string): Pick<SourceWithUses, 'uses' | 'locals'>;
  };
  /** Whose the grammars are, for the bundle's licence notice. */
  credits: readonly string[];

  /** For drift by symbol. Null for what declares no symbol, such as an import or a field. */
  declaration?(node: Node): Declaration | null;
  /** Whether the node belongs to the declaration after it, as an attribute does. */
  isPrefix?(node: Node): boolean;

  /** What a statement at the top of a file defines. */
  definitions?(statement: Node): Definition[];
  /** Without parsing: at least the names that a file gives its package, and those of its methods. */
  scan?(text: string): string[];
  imports?: Readers<Import>;
  /** See `Source.doubtful`. */
  doubtful?(root: Node): string[] | 'any';
  usage?: Usage;
  /** Rewrites a code block, keeping its lines, so that the grammar sees more of its uses. */
  prepare?(text: string): string;
  /** What to put before and after a fragment so that it parses, without a line break before. */
  wrappers?: readonly (readonly [string, string])[];
  /** What a text without this holds is not code, until it is wrapped. */
  opening?: string;

  resolve?: Resolve;
  /** What a name means in a piece of a class, given what the file defines. */
  seenInClass?(name: string, ofFile: readonly Definition[]): Definition[];
  /** A name that no line binds may be a receiver's or a framework's, so none is taken for undefined. */
  hasAmbientNames?: boolean;
  /** No tool and no other file adds to a class, so a new one has what its code and its bases show. */
  hasPlainClasses?: boolean;
  /** What the name of a package looks like, where code may use one without importing it. */
  packageNames?: RegExp;
  /** The files that may hold definitions whose `owner` is a type of the file at `path`. */
  extensionFiles?(path: string, files: CodeFiles): readonly string[];
  /** Why what no declaration shows may be there all the same. */
  whyUnseen?(
    lack: MissingLink,
    use: { scope: Scope; files: CodeFiles; isCalled: boolean },
  ): Promise<string | undefined>;
}

export function nameOf(node: Node): string[] {
  return node.childrenForFieldName('name').map((name) => name.text);
}

export function withMembers(node: Node): Declaration {
  return { names: nameOf(node), body: node.childForFieldName('body') };
}

/** The text of the node and of its descendants that have one of these types. */
export function textsOf(node: Node | null, ...types: string[]): string[] {
  return node?.descendantsOfType(types).map((found) => found.text) ?? [];
}
