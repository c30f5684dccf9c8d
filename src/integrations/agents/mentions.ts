const JOINER = '\u2060';

/**
 * A program attaches the file that `@/path` or `$skill` names in its prompt. With an invisible
 * character after the mark and in each `..`, a mention can only name a file of the empty folder.
 */
export function defuseMentions(prompt: string, marks: string): string {
  const mention = new RegExp(`[${marks}](?:\\\\.|\\S)+`, 'g');
  const active = new RegExp(`[${marks}]|\\.(?=[^\\w])`, 'g');
  return prompt.replace(mention, (text) => text.replace(active, `$&${JOINER}`));
}

/** For what the model copies from its prompt: with the character, no search would find it. */
export function restoreMentions(json: string): string {
  return json.replace(/\u2060|(?<!\\)\\u2060/g, '');
}
