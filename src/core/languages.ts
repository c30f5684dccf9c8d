import { LANGUAGE_TAGS } from '../vocabulary/extensions.js';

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
  return LANGUAGE_TAGS.get(tag) ?? tag;
}

/** Each is a code block's tag or a file's extension. */
export function isSameLanguage(one: string, other: string): boolean {
  const extensions = [one, other].map(extensionTagged);
  return (
    extensions[0] === extensions[1] ||
    FAMILIES.some((family) => extensions.every((extension) => family.test(extension)))
  );
}
