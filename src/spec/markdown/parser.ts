import MarkdownIt, { type StateBlock } from 'markdown-it';

/** At 100 the parser drops the rest of the document. A list takes two levels, a quote one. */
const MAX_LEVEL = 90;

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

/** Inline rules are off: emphasis would eat `__init__.py`, and escapes a Windows path. */
export const markdown = new MarkdownIt().disable(['inline', 'reference']).use(({ block }) => {
  block.ruler.before('table', 'flat_item', flatItem);
});
