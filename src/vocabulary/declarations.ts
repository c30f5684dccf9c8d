/** The words that open a declaration in the common languages, by what they declare. */
export const DECLARING_WORDS = {
  type: 'class struct enum interface record trait type protocol mixin module mod model',
  function: 'def defp fn fun func function',
  value: 'const let var val',
};

/** Before a name and a bracket, these make a call and no method. */
export const CALLING_WORDS = `assert await case const defer else for go guard if match new not raise
  return switch throw try while yield`;
