import type { Node, Parser, Tree } from 'web-tree-sitter';
import { deepStatements, withoutNodes } from './depth.js';
import type { Language } from './languages/language.js';
import { lineOf, readAll } from './languages/nodes.js';
import { ENCLOSING, type Definition, type Source, type SourceWithUses } from './model.js';
import { usesIn } from './uses.js';
import { wordsOf } from '../core/words.js';

/** A line that stands for code that is left out. */
const ELLIPSIS = /^[ \t]*(\.{3}|…)[,;]?[ \t]*$/gm;

/** Levels of a syntax tree. More would overflow the stack. A union has one for each member. */
const MAX_LEVELS_OF_FILE = 1000;
/** A block's uses are read too, and each link of a chain costs as much as the chain before it. */
const MAX_LEVELS_OF_BLOCK = 150;

export interface Grammar {
  language: Language;
  parser: Parser;
}

/** An indented variable is a function's, and another piece of the file may mean a namesake. */
function definedBy(statement: Node, language: Language): Definition[] {
  const definitions = language.definitions?.(statement) ?? [];
  if (statement.startPosition.column === 0) return definitions;
  return definitions.map((it) => (it.kind === 'value' ? { ...it, value: null } : it));
}

function definitionsIn(parent: Node, language: Language): Definition[] {
  return parent.namedChildren.flatMap((node) =>
    node.isError ? definitionsIn(node, language) : definedBy(node, language),
  );
}

function errorsIn(node: Node): Node[] {
  if (node.isError || node.isMissing) return [node];
  return node.hasError ? node.children.flatMap(errorsIn) : [];
}

/** The words on the lines that do not parse. An error with a brace may misplace any declaration. */
function unreadWords(root: Node): string[] {
  const errors = errorsIn(root);
  if (errors.length === 0) return [];
  const isLocal = ({ text, type, startPosition, endPosition }: Node): boolean =>
    startPosition.row === endPosition.row && !/[{}]/.test(text + type);
  if (!errors.every(isLocal)) return wordsOf(root.text);
  const lines = root.text.split('\n');
  return errors.flatMap((it) =>
    wordsOf(lines[it.startPosition.row - root.startPosition.row] ?? ''),
  );
}

function sourceOf(root: Node, language: Language): Source {
  const doubtful = language.doubtful?.(root) ?? [];
  return {
    definitions: definitionsIn(root, language),
    imports: readAll(root, language.imports).map(({ item }) => item),
    doubtful: doubtful === 'any' ? 'any' : new Set([...doubtful, ...unreadWords(root)]),
  };
}

function withUses(root: Node, language: Language): SourceWithUses {
  return { ...sourceOf(root, language), ...usesIn(root, language.usage) };
}

export function parsed<Result>(text: string, parser: Parser, read: (root: Node) => Result): Result {
  // Kotlin's grammar never returns if the text ends in an annotation.
  const ended = text.endsWith('\n') ? text : `${text}\n`;
  // Null needs a parser without a language, or a cancelled parse.
  const tree = parser.parse(ended) as Tree;
  try {
    return read(tree.rootNode);
  } finally {
    // Trees live in WebAssembly memory, which is not collected.
    tree.delete();
  }
}

/** Leaves out the statements that are nested too deeply. Any of their words may be declared there. */
function withinDepth<Read extends Source | number>(
  text: string,
  parser: Parser,
  levels: number,
  read: (root: Node) => Read,
): Read {
  return parsed(text, parser, (root) => {
    const deep = deepStatements(root, levels);
    const [first] = deep;
    if (!first) return read(root);
    const rest: Source | number = withinDepth(withoutNodes(text, deep), parser, levels, read);
    if (typeof rest === 'number') return rest as Read;
    const words = deep.flatMap((statement) => wordsOf(statement.text));
    const doubtful = rest.doubtful === 'any' ? 'any' : new Set([...rest.doubtful, ...words]);
    return { ...rest, doubtful, tooDeepAt: lineOf(first) } as Read;
  });
}

export function readSource(text: string, { language, parser }: Grammar): Source {
  return withinDepth(text, parser, MAX_LEVELS_OF_FILE, (root) => sourceOf(root, language));
}

/** How much of the text did not parse. */
function damage(node: Node): number {
  if (node.isError) return node.endIndex - node.startIndex;
  if (!node.hasError) return 0;
  return node.children.reduce((sum, child) => sum + damage(child), node.isMissing ? 1 : 0);
}

function unwrapped(definition: Definition): Definition[] {
  if (definition.name !== ENCLOSING) return [definition];
  return (definition.shape?.members ?? [])
    .filter(({ name }) => name !== ENCLOSING)
    .map((member) => ({ ...member, owner: ENCLOSING }));
}

/** A hunk may start or end inside a comment. The lines keep their numbers. */
function withoutCutComments(code: string): string {
  return code
    .replace(/^\s*(\*(?!\/).*\n\s*)*\*\//, (comment) => comment.replace(/.+/g, ''))
    .replace(/\/\*\*\n(?![^]*\*\/)[^]*/, '');
}

/** Reads a whole file, or a piece of one such as a method or a few statements. */
export function readFragment(written: string, { language, parser }: Grammar): SourceWithUses {
  const code = language.prepare?.(written) ?? written;
  const text = language.wrappers ? withoutCutComments(code).replace(ELLIPSIS, '/**/') : code;
  const wrapped = (language.wrappers ?? []).map(([before, after]) => `${before}${text}\n${after}`);
  let best = { text, damage: Infinity };
  const read = (root: Node): SourceWithUses => {
    const source = withUses(root, language);
    return { ...source, definitions: source.definitions.flatMap(unwrapped) };
  };
  for (const attempt of text.includes(language.opening ?? '') ? [text, ...wrapped] : wrapped) {
    const outcome = withinDepth(attempt, parser, MAX_LEVELS_OF_BLOCK, (root) =>
      root.hasError ? damage(root) : read(root),
    );
    if (typeof outcome !== 'number') return outcome;
    if (outcome < best.damage) best = { text: attempt, damage: outcome };
  }
  return withinDepth(best.text, parser, MAX_LEVELS_OF_BLOCK, read);
}
