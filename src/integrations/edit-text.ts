import type { Fix } from '../core/concern.js';

export type TextEdit = Omit<Fix, 'repeats'>;

/** A file as a string that holds every byte, even those that are no valid text. */
interface Codec {
  toUnits: (bytes: Buffer) => string;
  toBytes: (units: string) => Buffer;
  fromText: (text: string) => string;
  toText: (units: string) => string;
}

const BYTES: Codec = {
  toUnits: (bytes) => bytes.toString('latin1'),
  toBytes: (units) => Buffer.from(units, 'latin1'),
  fromText: (text) => Buffer.from(text).toString('latin1'),
  toText: (units) => Buffer.from(units, 'latin1').toString(),
};

function utf16(order: (bytes: Buffer) => Buffer): Codec {
  return {
    toUnits: (bytes) => order(Buffer.from(bytes)).toString('utf16le'),
    toBytes: (units) => order(Buffer.from(units, 'utf16le')),
    fromText: String,
    toText: String,
  };
}

function codecOf(bytes: Buffer): Codec {
  const mark = bytes.length % 2 === 0 && bytes.toString('hex', 0, 2);
  if (mark === 'fffe') return utf16((same) => same);
  return mark === 'feff' ? utf16((swapped) => swapped.swap16()) : BYTES;
}

/** Null unless the line holds the edit's text at its column. */
function edited(line: string, edit: TextEdit, { fromText, toText }: Codec): string | null {
  const written = fromText(edit.written);
  for (let at = line.indexOf(written); at !== -1; at = line.indexOf(written, at + 1)) {
    const before = toText(line.slice(0, at));
    const hasMark = edit.line === 1 && before.startsWith('\uFEFF');
    if (before.length + (hasMark ? 0 : 1) === edit.start_column)
      return line.slice(0, at) + fromText(edit.replacement) + line.slice(at + written.length);
  }
  return null;
}

/** Makes the edits that fit, and keeps every other byte: the encoding, its mark and the line ends. */
export function editText<Edit extends TextEdit>(
  bytes: Buffer,
  edits: readonly Edit[],
): { bytes: Buffer; made: Edit[] } {
  const codec = codecOf(bytes);
  const lines = codec.toUnits(bytes).split(/(?<=\n|\r(?!\n))/);
  const made: Edit[] = [];
  // From the end, so that no edit moves the columns of another.
  for (const edit of edits.toSorted((a, b) => b.line - a.line || b.start_column - a.start_column)) {
    const last = made.at(-1);
    const overlaps = last?.line === edit.line && edit.end_column > last.start_column;
    const line = overlaps ? null : edited(lines[edit.line - 1] ?? '', edit, codec);
    if (line === null) continue;
    lines[edit.line - 1] = line;
    made.push(edit);
  }
  return { bytes: codec.toBytes(lines.join('')), made: made.reverse() };
}
