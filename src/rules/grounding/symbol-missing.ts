import { nearSpelling } from '../../core/spelling.js';
import { wordsOf } from '../../core/words.js';
import { eachSpec, type Rule } from '../../engine/rule.js';
import { brokenCitationsOf } from './citations.js';

export const symbolMissing: Rule = {
  name: 'SYMBOL_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  docs: {
    summary: 'The spec names a function that its file does not have.',
    description:
      'A line places a function or class in a file, and the name occurs nowhere in that file, on base or on the branch. A name that this spec or a sibling introduces raises nothing.',
    wrong: 'Change `refreshTokn()` in `src/auth/session.ts`',
    right: 'Change `refreshToken()` in `src/auth/session.ts`',
  },
  check: eachSpec(async (spec, { ask }) =>
    (await ask(brokenCitationsOf)(spec))
      .filter((citation) => citation.kind === 'no-symbol')
      .map((it) => ({
        ...it,
        suggestion: nearSpelling(it.code.name ?? '', it.text.flatMap(wordsOf)),
      }))
      .map(({ at, path, code, suggestion }) => ({
        at,
        suggestion,
        path,
        subject: code.text,
        fingerprint: path,
        title: `\`${code.text}\` is not in \`${path}\``,
        message: `The spec places \`${code.text}\` in \`${path}\`, where that name does not occur.`,
        remedy: `${suggestion ? `Write \`${suggestion}\` if you mean that` : 'Correct the name or the file'}, or say that the function is to be added.`,
      })),
  ),
};
