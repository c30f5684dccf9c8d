import type { Rule } from '../../engine/rule.js';
import { counted } from '../../core/wording.js';
import { specLines } from '../evidence.js';

export const lineOutOfRange: Rule = {
  name: 'LINE_OUT_OF_RANGE',
  category: 'CONTEXT',
  severity: 'WARN',
  grounding: true,
  docs: {
    summary: 'The spec cites a line past the end of a file.',
    description:
      'A citation such as `file:line` points past the last line of the file, on base and on the branch. A range may end a tenth and two lines late. A permalink raises nothing, since its line is that of its own commit.',
    wrong: 'The check is at `src/auth/session.ts:400`, in a file of 90 lines.',
    right: 'The check is at `src/auth/session.ts:40`.',
  },
  check(change) {
    const quote = specLines(change);
    return change.grounding.citations
      .filter((citation) => citation.kind === 'no-line')
      .map(({ spec, reference: { line }, path, lines, lineCount }) => ({
        subject: lines.text,
        spec,
        line,
        path,
        title: `\`${lines.text}\` is past the end of the file`,
        message: `The spec cites \`${lines.text}\`, but \`${path}\` has ${counted(lineCount, 'line')}.`,
        remedy: 'Look the place up again, or name the function instead of the line.',
        evidence: [quote(spec, line)],
      }));
  },
};
