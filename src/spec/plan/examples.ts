const FENCE = /^\s*(?:<[a-z_]+>\s*)?(`{3,}(?!.*`)|~{3,})/;
const PLAIN_FENCE = /^\s*[`~]+(te?xt)?\s*$/;

function closes(line: string, fence: string): boolean {
  return line.trimStart().startsWith(fence) && /^\s*[`~]+\s*(?:<\/.*)?$/.test(line);
}

function withoutComments(text: string): string {
  const [before = '', ...rest] = text.split(/(?<!`)<!--/);
  const blanked = rest.map((part) => {
    const end = part.indexOf('-->');
    return end < 0 ? part : part.slice(0, end).replace(/[^\n]+/g, '') + part.slice(end + 3);
  });
  return before + blanked.join('');
}

/**
 * The lines without fenced code and comments, whose tags and labels are examples. Fences are found
 * here because Markdown sees none directly under a tag. A fenced line keeps a mark: it is content.
 * A fence is no example if `announces` holds of its first line or of the text above it.
 */
export function withoutExamples(
  lines: readonly string[],
  announces: (line: string) => boolean,
): string[] {
  const kept = [...lines];
  let open: { index: number; fence: string } | undefined;
  for (const [index, line] of lines.entries()) {
    if (!open) {
      const fence = FENCE.exec(line)?.[1];
      if (fence) open = { index, fence };
    } else if (closes(line, open.fence)) {
      const above = lines.slice(Math.max(0, open.index - 2), open.index).findLast(Boolean);
      const isMeant = [above, lines[open.index + 1]].some((text) => announces(text ?? ''));
      if (isMeant && PLAIN_FENCE.test(lines[open.index] ?? '')) kept[open.index] = '';
      else kept.fill('…', open.index + 1, index);
      open = undefined;
    }
  }
  return withoutComments(kept.join('\n')).split('\n');
}
