/** The targets of the most specific pattern that matches, with its `*` filled in. */
export function mapped(specifier: string, patterns: Record<string, string[]>): string[] {
  if (Object.hasOwn(patterns, specifier)) return patterns[specifier] ?? [];
  const matches = Object.entries(patterns).flatMap(([pattern, targets]) => {
    const [before = '', after] = pattern.split('*');
    if (after === undefined || !specifier.startsWith(before) || !specifier.endsWith(after))
      return [];
    const rest = specifier.slice(before.length, specifier.length - after.length);
    return { before, after, targets: targets.map((it) => it.replaceAll('*', () => rest)) };
  });
  matches.sort((a, b) => b.before.length - a.before.length || b.after.length - a.after.length);
  return matches[0]?.targets ?? [];
}
