import type { Rule } from '../../engine/rule.js';
import { specLines } from '../evidence.js';

export const symbolMissing: Rule = {
  name: 'SYMBOL_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  grounding: true,
  docs: {
    summary: 'The spec names a function that its file does not have.',
    description:
      'A line places a function or class in a file, and the name occurs nowhere in that file, on base or on the branch. A name that this spec or a sibling introduces raises nothing.',
    wrong: 'Change `refreshTokn()` in `src/auth/session.ts`',
    right: 'Change `refreshToken()` in `src/auth/session.ts`',
  },
  check(change) {
    const quote = specLines(change);
    return change.grounding.citations
      .filter((citation) => citation.kind === 'no-symbol')
      .map(({ spec, reference: { line }, path, code }) => ({
        subject: code.text,
        spec,
        line,
        path,
        fingerprint: path,
        title: `\`${code.text}\` is not in \`${path}\``,
        message: `The spec places \`${code.text}\` in \`${path}\`, where that name does not occur.`,
        remedy: 'Correct the name or the file, or say that the function is to be added.',
        evidence: [quote(spec, line)],
      }));
  },
};
