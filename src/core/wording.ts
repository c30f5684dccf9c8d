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
