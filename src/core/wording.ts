export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function shortHash(commit: string): string {
  return commit.slice(0, 7);
}

export function shortened(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  // A cut must not leave half of a surrogate pair.
  return `${text.slice(0, maxLength - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** For text that is not yet redacted: half a token would no longer be recognised as a secret. */
export function shortenedAtWord(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const wholeWords = /^[^]*[\s"'`,\u0080-\uD7FF]/.exec(text.slice(0, Math.max(maxLength - 1, 0)));
  return `${wholeWords?.[0].trimEnd() ?? ''}…`;
}

/** The first items, and then what `more` says of the rest, if there is any. */
export function firstOf(
  items: readonly string[],
  limit: number,
  more: (rest: number) => string,
  total = items.length,
): string[] {
  const shown = items.slice(0, limit);
  return total > shown.length ? [...shown, more(total - shown.length)] : shown;
}

/** The first lines that fit in so many characters. No cut goes through a line. */
export function linesWithin(lines: readonly string[], maxLength: number): string[] {
  let length = 0;
  return lines.filter((line) => (length += line.length + 1) <= maxLength);
}
