import type { Rule } from '../../engine/rule.js';

export const configInvalid: Rule = {
  name: 'CONFIG_INVALID',
  category: 'CONFIG',
  severity: 'BLOCKER',
  docs: {
    summary: 'The pull request would leave the settings invalid.',
    description:
      'Settings are read from base, so a mistake in them would show only after the merge, and then on every pull request. This rule applies with or without a spec.',
    wrong: 'build_comand: [npm, run, build]',
    right: 'build_command: [npm, run, build]',
  },
  check({ invalidSettings }) {
    if (!invalidSettings) return [];
    const { path, message } = invalidSettings;
    return [
      {
        subject: path,
        file: path,
        title: `The settings in \`${path}\` would not load`,
        message,
        remedy: 'Correct the settings on this branch. Once merged, they would stop every check.',
        evidence: [{ type: 'FILE_CONTENT', source: path, excerpt: message }],
        fingerprint: message,
      },
    ];
  },
};
