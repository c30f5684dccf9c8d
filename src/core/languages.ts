/** The names that a code block may have for a language, where they are not its extension. */
const EXTENSIONS = new Map(
  Object.entries({
    ...{ javascript: 'js', typescript: 'ts', python: 'py', python3: 'py', golang: 'go' },
    ...{ rust: 'rs', csharp: 'cs', 'c#': 'cs', kotlin: 'kt', ruby: 'rb', 'c++': 'cpp' },
    ...{ elixir: 'ex', erlang: 'erl', haskell: 'hs', clojure: 'clj', fsharp: 'fs' },
    ...{ bash: 'sh', shell: 'sh', jsonc: 'json', markdown: 'md', yaml: 'yml' },
  }),
);

/** Extensions whose files take each other's code. A component's file holds a script. */
const FAMILIES = [
  /^([mc]?[jt]s|[jt]sx|vue|svelte|astro)$/,
  /^pyi?$/,
  /^kts?$/,
  /^(rb|rake)$/,
  /^exs?$/,
];

/** By the word after a code block's opening fence. */
export function extensionTagged(tag: string): string {
  return EXTENSIONS.get(tag) ?? tag;
}

/** Each is a code block's tag or a file's extension. */
export function isSameLanguage(one: string, other: string): boolean {
  const extensions = [one, other].map(extensionTagged);
  return (
    extensions[0] === extensions[1] ||
    FAMILIES.some((family) => extensions.every((extension) => family.test(extension)))
  );
}
