const BRACE_SET = /\{([^{}]*,[^{}]*)\}/;
const MAX_MEMBERS = 32;

/** `ui/{Cart,Bag}.vue` gives both files. Too many members leave it a pattern, as it is. */
export function expandBraces(word: string): string[] {
  if (!word.includes('{')) return [word];
  // The bound by length keeps the output linear in the spec's size.
  const limit = Math.min(MAX_MEMBERS, word.length / 3);
  let members = [''];
  for (const [index, part] of word.split(BRACE_SET).entries()) {
    const choices = index % 2 === 0 ? [part] : part.split(',').map((choice) => choice.trim());
    if (choices.length > 1 && members.length * choices.length > limit) return [word];
    members = members.flatMap((start) => choices.map((choice) => start + choice));
  }
  return members;
}
