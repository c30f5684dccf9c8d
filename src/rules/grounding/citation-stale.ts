import type { Rule } from '../../engine/rule.js';
import { specLines } from '../evidence.js';

export const citationStale: Rule = {
  name: 'CITATION_STALE',
  category: 'CONTEXT',
  severity: 'WARN',
  grounding: true,
  docs: {
    summary: 'A cited line no longer holds the code that is cited with it.',
    description:
      'The spec gives `file:line` with a symbol or a piece of code, and that code is now elsewhere. A line inside the named function holds, and so does one that is off by one or two.',
    wrong: '`refreshToken()` (`src/auth/session.ts:12`), when it is at line 48.',
    right: '`refreshToken()` (`src/auth/session.ts:48`)',
  },
  check(change) {
    const quote = specLines(change);
    return change.grounding.citations
      .filter((citation) => citation.kind === 'moved')
      .map(({ spec, reference: { line }, path, lines, code, found, now }) => ({
        subject: lines.text,
        spec,
        line,
        path,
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
        evidence: [
          quote(spec, line),
          { type: 'FILE_CONTENT', source: `${path}:${lines.first}`, excerpt: found },
        ],
      }));
  },
};
