import { looksDeclared } from '../../code/scan.js';
import { respelling } from '../../core/correction.js';
import { placedNames } from '../../facts/claims/symbol.js';
import { codeOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { eachAbsent } from '../absent.js';
import { listed } from '../wording.js';
import type { Rule } from '../rule.js';

const MAX_HOMES = 3;

/** The source files that declare the name, in any language. */
async function homesOf(name: string, { ask }: Context): Promise<string[]> {
  const texts = (await ask(codeOf).files.quiet().all()) ?? [];
  return [...texts].flatMap(([path, text]) => (looksDeclared(text, name) ? path : []));
}

export const symbolMissing: Rule = {
  name: 'SYMBOL_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'The spec names a function that its file does not have.',
    description:
      'A line places a function or class in a file, and the name occurs nowhere in that file, on base or on the branch. If another file declares it, the message says which. A name that this spec or a sibling introduces raises nothing.',
    wrong: 'Change `refreshTokn()` in `src/auth/session.ts`',
    right: 'Change `refreshToken()` in `src/auth/session.ts`',
  },
  check: eachAbsent(placedNames, async ({ name, text, file: path = '' }, { near }, context) => {
    const homes = await homesOf(name, context);
    const elsewhere = homes.length > 0 ? ` It is declared in ${listed(homes, MAX_HOMES)}.` : '';
    const suggestion = elsewhere ? null : near;
    return {
      suggestion,
      correction: respelling(name, suggestion),
      path,
      subject: text,
      cause: name,
      fingerprint: path,
      title: `\`${text}\` is not in \`${path}\``,
      message: `The spec places \`${text}\` in \`${path}\`, where that name does not occur.${elsewhere}`,
      remedy: `${suggestion ? `Write \`${suggestion}\` if you mean that` : 'Correct the name or the file'}, or say that the function is to be added.`,
    };
  }),
};
