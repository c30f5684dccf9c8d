export interface Piece {
  isCode: boolean;
  text: string;
  /** Where its text starts. */
  offset: number;
}

/** Cuts text into code spans and the prose between them. */
export function splitAtCode(text: string): Piece[] {
  const runs = Array.from(text.matchAll(/`+/g), (run) => ({ at: run.index, size: run[0].length }));
  const closers = new Map<number, number>();
  const nextOfSize = new Map<number, number>();
  for (let index = runs.length - 1; index >= 0; index--) {
    const size = runs[index]?.size ?? 0;
    closers.set(index, nextOfSize.get(size) ?? -1);
    nextOfSize.set(size, index);
  }
  const pieces: Piece[] = [];
  let offset = 0;
  runs.forEach((opener, index) => {
    const closer = runs[closers.get(index) ?? -1];
    if (opener.at < offset || !closer) return;
    const start = opener.at + opener.size;
    pieces.push({ isCode: false, text: text.slice(offset, opener.at), offset });
    pieces.push({ isCode: true, text: text.slice(start, closer.at), offset: start });
    offset = closer.at + closer.size;
  });
  pieces.push({ isCode: false, text: text.slice(offset), offset });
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
