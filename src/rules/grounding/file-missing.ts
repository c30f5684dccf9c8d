import type { Rule } from '../../domain/rule.js';

export const fileMissing: Rule = {
  name: 'FILE_MISSING',
  category: 'CONTEXT',
  severity: 'BLOCKER',
  grounding: true,
  docs: {
    summary: 'The spec changes a file that does not exist.',
    description: 'A line says to modify or delete a path that is not in the repository.',
    wrong: 'Modify `src/auth/sesion.ts`.',
    right: 'Modify `src/auth/session.ts`.',
  },
  check: ({ grounding }) =>
    grounding.missing.map(({ spec, reference: { text, line } }) => ({
      subject: text,
      spec,
      line,
      path: text,
      title: `\`${text}\` does not exist`,
      message: `The spec changes \`${text}\`, which is on neither base nor this branch.`,
      remedy: 'Correct the path, or say that the file is to be created.',
      evidence: [{ type: 'FILE_CONTENT', source: spec, excerpt: text }],
    })),
};
