import type { Node } from 'web-tree-sitter';

/** Whether it has more levels than this. A subtree with too few nodes for that is not walked. */
function isDeeperThan(node: Node, levels: number): boolean {
  if (node.descendantCount <= levels) return false;
  return levels === 0 || node.children.some((child) => isDeeperThan(child, levels - 1));
}

/** The statements at the top that are nested too deeply to be read by recursion. */
export function deepStatements(root: Node, levels: number): Node[] {
  return root.descendantCount > levels
    ? root.children.filter((statement) => isDeeperThan(statement, levels))
    : [];
}

/** The text with spaces for these nodes, which are in order. All else keeps its line. */
export function withoutNodes(text: string, nodes: readonly Node[]): string {
  const parts = nodes.flatMap(({ startIndex, endIndex }, index) => [
    text.slice(nodes[index - 1]?.endIndex ?? 0, startIndex),
    text.slice(startIndex, endIndex).replace(/[^\n]+/g, ' '),
  ]);
  return parts.join('') + text.slice(nodes.at(-1)?.endIndex ?? 0);
}
