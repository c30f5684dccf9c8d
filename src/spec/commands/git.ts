/** The paths of a `git add`, and whether it takes ignored ones too. */
export function stagedBy([program, verb, ...args]: string[]): {
  paths: string[];
  isForced: boolean;
} {
  const paths = program === 'git' && verb === 'add' ? args.filter((it) => !it.startsWith('-')) : [];
  return { paths, isForced: args.some((it) => /^(-[a-zA-Z]*f[a-zA-Z]*|--force)$/.test(it)) };
}
