import { counted } from '../../core/wording.js';
import { eachSpec, type Rule } from '../rule.js';
import { brokenCitationsOf } from './citations.js';

export const lineOutOfRange: Rule = {
  name: 'LINE_OUT_OF_RANGE',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'The spec cites a line past the end of a file.',
    description:
      'A citation such as `file:line` points past the last line of the file, on base and on the branch. A range may end a tenth and two lines late. A permalink raises nothing, since its line is that of its own commit.',
    wrong: 'The check is at `src/auth/session.ts:400`, in a file of 90 lines.',
    right: 'The check is at `src/auth/session.ts:40`.',
  },
  check: eachSpec(async (spec, { ask }) =>
    (await ask(brokenCitationsOf)(spec))
      .filter((citation) => citation.kind === 'no-line')
      .map(({ at, path, lines, text }) => ({
        at,
        path,
        subject: lines.text,
        cause: at.citedCode[0]?.name ?? undefined,
        title: `\`${lines.text}\` is past the end of the file`,
        message: `The spec cites \`${lines.text}\`, but \`${path}\` has ${counted(text.length, 'line')}.`,
        remedy: 'Look the place up again, or name the function instead of the line.',
      })),
  ),
};
