import { posix } from 'node:path';

/** The words that name a kind of document, a place in a series or a size of form. */
const OF_A_FORM =
  /^(0*[01]|9{3,}|x+|n+|y+|mm|dd|adr|madr|rfc|prd|spec|specification|plan|tasks?|story|design|doc|document|decision|record|proposal|feature|implementation|tech|technical|debug|short|long|minimal|bare|full|blank|default|example|template)$/;

function wordsOf(path: string): string[] {
  return posix.parse(path.toLowerCase()).name.match(/[\p{L}\d]+/gu) ?? [];
}

/** A form to fill in, as `0000-adr-template.md` is. A name with a subject in it is about templates. */
export function isTemplate(path: string): boolean {
  const words = wordsOf(path);
  return words.includes('template') && words.every((it) => OF_A_FORM.test(it));
}

/** `bugfix-template.md` is a form and `invoice-template.md` a spec. A form has no number of its own. */
export function mayBeTemplate(path: string): boolean {
  const words = wordsOf(path);
  return [words[0], words.at(-1)].includes('template') && !words.some((it) => /^0*[1-9]/.test(it));
}
