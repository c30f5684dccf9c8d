import MarkdownIt, { type StateBlock, type Token } from 'markdown-it';
import type { FencedCode } from './fences.js';
import type { Region } from './regions.js';

/** At 100 the parser drops the rest of the document. A list takes two levels, a quote one. */
const MAX_LEVEL = 90;
/** The marks of a quote or an item, which are read before the fence that follows them. */
const CONTAINER = /^(>|([-*+]|\d+[.)]) +[`~<])/;

/** Past that depth, each line is an item of its own. */
function flatItem(state: StateBlock, line: number): boolean {
  if (state.level < MAX_LEVEL) return false;
  const text = state.src.slice(state.bMarks[line], state.eMarks[line]);
  const content = text.slice(text.search(/[^\s>*+-]|$/));
  const tokens = [
    state.push('list_item_open', 'li', 1),
    state.push('paragraph_open', 'p', 1),
    state.push('inline', '', 0),
    state.push('paragraph_close', 'p', -1),
    state.push('list_item_close', 'li', -1),
  ];
  for (const token of tokens)
    Object.assign(token, { content, children: [], map: [line, line + 1] });
  state.line = line + 1;
  return true;
}

/** Takes the place of the parser's own rule, so that `fencesOf` alone says where code is. */
function knownFence(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const { fences, firstLine } = state.env as { fences: Map<number, FencedCode>; firstLine: number };
  const fence = fences.get(firstLine + line);
  const start = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
  if (!fence || CONTAINER.test(state.src.slice(start, start + 12))) return false;
  if (silent) return true;
  state.line = Math.min(fence.endLine - firstLine + 1, endLine);
  const token = state.push('fence', 'code', 0);
  Object.assign(token, { content: fence.text, info: fence.language, map: [line, state.line] });
  token.attrSet('title', fence.title);
  token.attrSet('textLine', fence.textLine);
  return true;
}

/** Inline rules are off: emphasis would eat `__init__.py`, and escapes a Windows path. */
const markdown = new MarkdownIt().disable(['inline', 'reference', 'fence']).use(({ block }) => {
  block.ruler.before('table', 'flat_item', flatItem);
  block.ruler.before('table', 'known_fence', knownFence, {
    alt: ['paragraph', 'blockquote', 'list'],
  });
});

export function parseRegion({ text, line }: Region, fences: Map<number, FencedCode>): Token[] {
  return markdown.parse(text, { fences, firstLine: line });
}
