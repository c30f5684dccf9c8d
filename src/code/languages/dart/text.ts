const COMMENT_OR_STRING =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|r?("""|''')[^]*?\1|r(["']).*?\2|(["'])(?:\\.|\$\{[^}\n]{0,300}\}|(?!\3)[^\\\n$]|\$(?!\{[^}\n]{0,300}\}))*\3/g;

function blanked(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

/** Everything keeps its place. */
export function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_STRING, (it) => (it.startsWith('/') ? blanked(it) : it));
}

export function withoutCommentsAndStrings(text: string): string {
  return text.replace(COMMENT_OR_STRING, blanked);
}

/** Blanks what lies in brackets, but for the braces of the outermost blocks. Null if they do not pair. */
export function outlineOf(code: string): string | null {
  const open: string[] = [];
  const isShown = (): boolean => open.length === 0 || (open.length === 1 && open[0] === '{');
  const outline = code.replace(/[{([]|[})\]]|[^{}()[\]]+/g, (piece) => {
    if ('})]'.includes(piece)) open.pop();
    const shown = isShown() ? piece : blanked(piece);
    if ('{(['.includes(piece)) open.push(piece);
    return shown;
  });
  return open.length === 0 ? outline : null;
}

/** Finds the line, counted from 1, of a place in the text. */
export function lineFinder(text: string): (index: number) => number {
  const lines = new Uint32Array(text.length + 1).fill(1);
  for (let at = 0; at < text.length; at++)
    lines[at + 1] = (lines[at] ?? 1) + Number(text[at] === '\n');
  return (index) => lines[index] ?? 1;
}
