import { slidLine } from '../corrections.js';
import { lineEvidence } from '../evidence.js';
import { eachSpec, type Rule } from '../rule.js';
import { brokenCitationsOf } from './citations.js';
import { onlyLine } from './cited-code.js';

export const citationStale: Rule = {
  name: 'CITATION_STALE',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'A cited line no longer holds the code that is cited with it.',
    description:
      'The spec gives `file:line` with a symbol or a piece of code, and that code is now elsewhere. A line inside the named function holds, and so does one that is off by one or two.',
    wrong: '`refreshToken()` (`src/auth/session.ts:12`), when it is at line 48.',
    right: '`refreshToken()` (`src/auth/session.ts:48`)',
  },
  check: eachSpec(async (spec, { ask }) =>
    (await ask(brokenCitationsOf)(spec))
      .filter((citation) => citation.kind === 'moved')
      .map(({ at, path, lines, code, text, now }) => ({
        at,
        path,
        subject: lines.text,
        fingerprint: code.text,
        title: `\`${lines.text}\` does not hold \`${code.text}\``,
        message:
          now === null
            ? `\`${code.text}\` is nowhere in \`${path}\` now.`
            : `\`${code.text}\` is now at line ${now} of \`${path}\`.`,
        remedy:
          now === null
            ? 'Read the file again, and quote what it says now.'
            : `Cite \`${path}:${now}\`, and check that what the spec says of it still holds.`,
        correction: now === onlyLine(text, code, lines.first) ? slidLine(at, now) : undefined,
        evidence: [lineEvidence(path, lines.first, text[lines.first - 1])],
      })),
  ),
};
