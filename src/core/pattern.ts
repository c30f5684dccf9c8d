/** A user's regular expression. A leading `(?i)` ignores case, as it does in most other tools. */
export function compilePattern(pattern: string, flags = ''): RegExp {
  const source = pattern.replace(/^\(\?i\)/, '');
  return new RegExp(source, source === pattern ? flags : `${flags}i`);
}

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** The first group of each match. */
export function captured(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, it = '']) => it);
}
