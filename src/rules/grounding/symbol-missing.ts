import { looksDeclared } from '../../code/looks-declared.js';
import { respelling } from '../../core/correction.js';
import { flatMapAsync } from '../../core/group.js';
import { nearSpelling } from '../../core/spelling.js';
import { wholeWord, wordsOf } from '../../core/words.js';
import { codeOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { listed } from '../code/wording.js';
import { eachSpec, type Rule } from '../rule.js';
import { brokenCitationsOf } from './citations.js';

const MAX_HOMES = 3;

/** The source files that declare the name, in any language. */
async function homesOf(name: string, { ask }: Context): Promise<string[]> {
  const texts = (await ask(codeOf).files.quiet().all()) ?? [];
  const word = wholeWord(name);
  return [...texts].flatMap(([path, text]) =>
    word.test(text) && looksDeclared(text, name) ? path : [],
  );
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
  check: eachSpec(async (spec, context) => {
    const citations = await context.ask(brokenCitationsOf)(spec);
    const absent = citations.filter((citation) => citation.kind === 'no-symbol');
    return flatMapAsync(absent, async ({ at, path, code, text }) => {
      const homes = code.name === null ? [] : await homesOf(code.name, context);
      const elsewhere = homes.length > 0 ? ` It is declared in ${listed(homes, MAX_HOMES)}.` : '';
      const suggestion = elsewhere ? null : nearSpelling(code.name ?? '', text.flatMap(wordsOf));
      return [
        {
          at,
          suggestion,
          correction: respelling(code.name ?? '', suggestion),
          path,
          subject: code.text,
          fingerprint: path,
          title: `\`${code.text}\` is not in \`${path}\``,
          message: `The spec places \`${code.text}\` in \`${path}\`, where that name does not occur.${elsewhere}`,
          remedy: `${suggestion ? `Write \`${suggestion}\` if you mean that` : 'Correct the name or the file'}, or say that the function is to be added.`,
        },
      ];
    });
  }),
};
