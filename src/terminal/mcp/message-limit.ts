import { MAX_SPEC_BYTES } from '../../core/limits.js';

/** Past 10 MiB, the SDK closes the connection without a word. */
const MAX_MESSAGE_BYTES = 10_000_000;
/** Clients write a request's id before its parameters or after them. */
const END_BYTES = 200;
const ID = /[{,]\s*"id"\s*:\s*(-?\d+|"[^"\\\p{Cc}]*")/u;
const INVALID_REQUEST = -32600;
const NEWLINE = 10;

function refusalOf(ends: Buffer): string {
  const [, id = 'null'] = ID.exec(ends.toString()) ?? [];
  const message = `Nothing was checked: the message is over ${MAX_MESSAGE_BYTES / 1e6} MB, and a spec may have ${MAX_SPEC_BYTES / 1e6} MB. Split the spec.`;
  return `{"jsonrpc":"2.0","id":${id},"error":${JSON.stringify({ code: INVALID_REQUEST, message })}}\n`;
}

/** Passes on each line that is short enough. Of a longer one it keeps only the ends, and refuses it. */
export async function* withinLimit(
  input: AsyncIterable<Buffer>,
  reply: (line: string) => void,
): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  let length = 0;
  for await (let rest of input) {
    while (rest.length > 0) {
      const part = rest.subarray(0, rest.indexOf(NEWLINE) + 1 || undefined);
      rest = rest.subarray(part.length);
      parts.push(part);
      length += part.length;
      const isTooLong = length > MAX_MESSAGE_BYTES;
      if (isTooLong) {
        const held = Buffer.concat(parts);
        parts = [held.subarray(0, END_BYTES), held.subarray(-END_BYTES)];
      }
      if (part.at(-1) !== NEWLINE) continue;
      if (isTooLong) reply(refusalOf(Buffer.concat(parts)));
      else yield Buffer.concat(parts);
      [parts, length] = [[], 0];
    }
  }
}
