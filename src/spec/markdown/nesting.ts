/** A line of backticks or tildes, which opens or closes a fence. */
export interface FenceLine {
  /** Its index among the document's lines. */
  at: number;
  marks: string;
  indent: number;
  language: string;
  /** Nothing follows the marks, so it can close a fence. */
  isBare: boolean;
  /** It follows a gap or a colon and has text right under it, as a closing line seldom does. */
  leadsText: boolean;
}

const MARKDOWN = /^(markdown|mdx?)$/;
/** Keeps the time linear where no fence is ever closed. */
const MAX_INNER_LINES = 200;

/**
 * The line that closes `lines[start]`, where a sample has fences of its own with the same marks.
 * Markdown would end the sample at the first of them. Undefined if the fences do not pair up.
 */
export function closerOfNested(lines: readonly FenceLine[], start: number): FenceLine | undefined {
  const [outer, ...rest] = lines.slice(start, start + MAX_INNER_LINES);
  if (!outer) return undefined;
  const alike = rest.filter(({ marks }) => marks.startsWith(outer.marks));
  const open = [outer];
  for (const [index, line] of alike.entries()) {
    if (!line.isBare || opensWithin(open.at(-1) ?? outer, line, alike[index + 1])) open.push(line);
    else open.pop();
    if (open.length > 0) continue;
    return index === 0 || pairUp(alike.slice(index + 1)) ? line : undefined;
  }
  return undefined;
}

/** Only its layout, and that of the line that would close it, tells that a bare line opens a fence. */
function opensWithin(outer: FenceLine, line: FenceLine, next: FenceLine | undefined): boolean {
  if (!next?.isBare || next.indent !== line.indent) return false;
  if (line.indent > outer.indent) return true;
  return MARKDOWN.test(outer.language) && line.leadsText && !next.leadsText;
}

/** A bare line that is left over shows that the supposed closing line opened a fence. */
function pairUp(following: readonly FenceLine[]): boolean {
  const named = following.findIndex(({ isBare }) => !isBare);
  return (named === -1 ? following.length : named) % 2 === 0;
}
