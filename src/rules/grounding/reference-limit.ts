import type { Rule } from '../../domain/rule.js';

export const referenceLimit: Rule = {
  name: 'REFERENCE_LIMIT',
  category: 'CONTEXT',
  severity: 'WARN',
  docs: {
    summary: 'The spec has more references than are followed.',
    description:
      'Only the first `max_matches` references of a spec are checked. The warning stands at the last of them.',
    wrong: 'One spec that lists 3,000 files, with `max_matches: 2000`.',
    right: 'Two specs of 1,500 files each, or `max_matches: 3000`.',
  },
  check: ({ specs, settings }) =>
    specs.flatMap(({ document: { path }, references }) => {
      const last = references.at(-1);
      if (!last?.isLastFollowed) return [];
      return {
        subject: path,
        spec: path,
        line: last.line,
        title: `Only the first ${settings.max_matches} references were checked`,
        message: `The spec has more references than \`max_matches\` allows, so those after line ${last.line} were not checked.`,
        remedy: 'Split the spec, or raise `max_matches` in the settings.',
      };
    }),
};
