import { createHash } from 'node:crypto';

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Drops what editors change unasked: line ends and trailing space. */
export function withoutTrailingSpace(text: string): string {
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join('\n')
    .trimEnd();
}

/** The same for every way of saving one text. */
export function textDigest(text: string): string {
  return sha256(withoutTrailingSpace(text));
}
