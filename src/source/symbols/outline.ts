import type { Node, Parser } from 'web-tree-sitter';
import type { Language } from '../languages/language.js';

/** Types that are nested deeper count as text of the type around them. */
const MAX_DEPTH = 6;

export interface Definition {
  names: string[];
  /** The types and modules that hold it. */
  owners: string[];
  /** How those are declared: a method changes when its class stops being exported. */
  ownerHeaders: string[];
  /** With its decorators and modifiers, and without the members that are definitions too. */
  text: string;
  firstLine: number;
  lastLine: number;
}

export interface Outline {
  definitions: Definition[];
  /** The statements that define nothing, such as imports and lists of exports. */
  rest: string;
}

type Scope = Pick<Definition, 'owners' | 'ownerHeaders'>;

function outlineOf(parent: Node, language: Language, scope: Scope): Outline {
  const definitions: Definition[][] = [];
  const rest: string[] = [];
  let prefix = '';
  for (const node of parent.namedChildren) {
    if (language.isPrefix?.(node)) {
      prefix += `${node.text}\n`;
    } else if (!node.type.endsWith('comment')) {
      const found = definitionsOf(node, prefix, language, scope);
      if (found.length > 0) definitions.push(found);
      else rest.push(prefix + node.text);
      prefix = '';
    }
  }
  return { definitions: definitions.flat(), rest: rest.join('\n') };
}

function definitionsOf(node: Node, prefix: string, language: Language, scope: Scope): Definition[] {
  const { names = [], owner, body } = language.declaration(node) ?? {};
  const [name] = names;
  if (name === undefined) return [];
  const definition = {
    ...scope,
    names,
    owners: owner ? [...scope.owners, owner] : scope.owners,
    text: prefix + node.text,
    firstLine: node.startPosition.row + 1,
    lastLine: node.endPosition.row + 1,
  };
  if (!body || scope.owners.length >= MAX_DEPTH) return [definition];

  const header = prefix + node.text.slice(0, body.startIndex - node.startIndex);
  const members = outlineOf(body, language, {
    owners: [...scope.owners, name],
    ownerHeaders: [...scope.ownerHeaders, header],
  });
  return [{ ...definition, text: header + members.rest }, ...members.definitions];
}

/** Null when the text does not parse. */
export function outline(text: string, parser: Parser, language: Language): Outline | null {
  const tree = parser.parse(text);
  try {
    if (!tree || tree.rootNode.hasError) return null;
    return outlineOf(tree.rootNode, language, { owners: [], ownerHeaders: [] });
  } finally {
    // Trees live in WebAssembly memory, which is not collected.
    tree?.delete();
  }
}
