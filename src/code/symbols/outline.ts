import type { Node, Parser } from 'web-tree-sitter';
import type { Language } from '../languages/language.js';
import { parsed } from '../read.js';

/** Types that are nested deeper count as text of the type around them. */
const MAX_DEPTH = 6;

/** A definition or, without names, another statement of the file, such as an import. */
export interface Part {
  names: string[];
  /** The types and modules that hold it. */
  owners: string[];
  /** With its decorators and modifiers, and without the members that are parts of their own. */
  text: string;
  hasMembers: boolean;
  /** A method changes when its class stops being exported. */
  ownerHeaders: string;
  firstLine: number;
  lastLine: number;
}

interface OutlineScope {
  language: Language;
  owners: string[];
  ownerHeaders: string;
}

function partsIn(parent: Node, scope: OutlineScope): Part[] {
  const statements: Part[][] = [];
  let prefix = '';
  for (const node of parent.namedChildren) {
    if (scope.language.isPrefix?.(node)) {
      prefix += `${node.text}\n`;
    } else if (!node.type.endsWith('comment')) {
      statements.push(partsOf(node, prefix, scope));
      prefix = '';
    }
  }
  return statements.flat();
}

function partsOf(node: Node, prefix: string, scope: OutlineScope): Part[] {
  const { names = [], owner, body } = scope.language.declaration?.(node) ?? {};
  const part = (text: string, hasMembers: boolean): Part => ({
    names,
    owners: owner ? [...scope.owners, owner] : scope.owners,
    text,
    hasMembers,
    ownerHeaders: scope.ownerHeaders,
    firstLine: node.startPosition.row + 1,
    lastLine: node.endPosition.row + 1,
  });
  const [name] = names;
  if (!body || name === undefined || scope.owners.length >= MAX_DEPTH) {
    return [part(prefix + node.text, false)];
  }

  const header = prefix + node.text.slice(0, body.startIndex - node.startIndex);
  const inside = partsIn(body, {
    ...scope,
    owners: [...scope.owners, name],
    ownerHeaders: `${scope.ownerHeaders}${header}\n`,
  });
  const fields = inside.filter(({ names }) => names.length === 0).map(({ text }) => text);
  const members = inside.filter(({ names }) => names.length > 0);
  return [part([header, ...fields].join('\n'), true), ...members];
}

/** Null when the text does not parse. */
export function outline(text: string, parser: Parser, language: Language): Part[] | null {
  return parsed(text, parser, (root) =>
    root.hasError ? null : partsIn(root, { language, owners: [], ownerHeaders: '' }),
  );
}
