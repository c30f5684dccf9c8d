export interface Piece {
  isCode: boolean;
  text: string;
  /** Where its text starts. */
  offset: number;
}

/** Cuts text into code spans and the prose between them. */
export function splitAtCode(text: string): Piece[] {
  // Runs of backticks stand at the odd places. Each is closed by the next of the same size.
  const parts = text.split(/(`+)/);
  const closers = new Map<number | undefined, number>();
  const lastOfSize = new Map<number, number>();
  for (let at = 1; at < parts.length; at += 2) {
    const size = parts[at]?.length ?? 0;
    closers.set(lastOfSize.get(size), at);
    lastOfSize.set(size, at);
  }
  const pieces: Piece[] = [];
  let prose = '';
  let offset = 0;
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at] ?? '';
    const closer = closers.get(at);
    if (closer === undefined) {
      prose += part;
      continue;
    }
    const code = parts.slice(at + 1, closer).join('');
    const start = offset + prose.length + part.length;
    pieces.push(
      { isCode: false, text: prose, offset },
      { isCode: true, text: code, offset: start },
    );
    prose = '';
    offset = start + code.length + part.length;
    at = closer;
  }
  pieces.push({ isCode: false, text: prose, offset });
  return pieces;
}

/** Gives the line of an offset in `text`. Offsets must be asked for in rising order. */
export function lineCounter(text: string, firstLine: number): (offset: number) => number {
  let line = firstLine;
  let nextBreak = text.indexOf('\n');
  return (offset) => {
    while (nextBreak !== -1 && nextBreak < offset) {
      line++;
      nextBreak = text.indexOf('\n', nextBreak + 1);
    }
    return line;
  };
}
