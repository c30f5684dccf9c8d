import type { Rule } from '../rule.js';

export const referenceLimit: Rule = {
  name: 'REFERENCE_LIMIT',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'measures',
  docs: {
    summary: 'The spec has more references than are followed.',
    description:
      'Only the first `max_matches` references of a spec are checked, and a spec is read only up to its 100,000th word that looks like a file name. The warning stands where the check stopped.',
    wrong: 'One spec that lists 3,000 files, with `max_matches: 2000`.',
    right: 'Two specs of 1,500 files each, or `max_matches: 3000`.',
  },
  check: ({ specs, settings }) =>
    specs.flatMap(({ document: { path, lastLineRead }, references }) => {
      const last = references.at(-1);
      const line = last?.isLastFollowed ? last.line : lastLineRead;
      if (line === null) return [];
      const isSetting = last?.isLastFollowed === true;
      const limit = isSetting ? `\`max_matches\` (${settings.max_matches}) allows` : 'can be read';
      return {
        subject: path,
        spec: path,
        line,
        title: `References after line ${line} were not checked`,
        message: `The spec names more files than ${limit}, so the rest were not checked.`,
        remedy: isSetting ? 'Split the spec, or raise `max_matches`.' : 'Split the spec.',
      };
    }),
};
