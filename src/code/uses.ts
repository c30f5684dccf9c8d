import type { Node } from 'web-tree-sitter';
import type { Usage } from './languages/language.js';
import { lineOf, readAll } from './languages/nodes.js';
import type { SourceWithUses, Use } from './model.js';
import { looksDeclared } from './scan.js';
import { variablesIn } from './variables.js';

const OF_A_COMMENT = /^\s*\* |``\w/;
const QUOTE = /(?<!\\)"/g;

/** Whether an error stands between the links of a chain, which may then be those of two statements. */
function isBroken(node: Node | null): boolean {
  if (!node?.hasError) return false;
  return node.children.some((it) => it.isError || it.isMissing) || isBroken(node.firstNamedChild);
}

export function usesIn(root: Node, usage?: Usage): Pick<SourceWithUses, 'uses' | 'locals'> {
  if (!usage) return { uses: [], locals: new Set() };
  const variables = variablesIn(root, usage);

  // In a piece that does not parse, the head of a method reads as a call, and the end of a comment as code.
  const lines = root.hasError ? root.text.split('\n') : [];
  function isMisread({ reference, line }: Use): boolean {
    const text = lines[line - lineOf(root)] ?? '';
    return (
      OF_A_COMMENT.test(text) || (reference.kind === 'name' && looksDeclared(text, reference.name))
    );
  }

  // A piece that starts inside a string has text where code should be.
  const cutsString = root.hasError && (root.text.match(QUOTE)?.length ?? 0) % 2 === 1;

  const uses = readAll(root, usage.uses).flatMap(({ node, item }) => {
    if (cutsString || isBroken(node) || isMisread(item)) return [];
    const reference =
      item.role === 'fixture'
        ? item.reference
        : variables.replacedIn(item.reference, node.startIndex);
    return reference ? [{ ...item, reference }] : [];
  });
  return { uses, locals: variables.names };
}
