import type { Rule } from '../rule.js';

export const specUnreadable: Rule = {
  name: 'SPEC_UNREADABLE',
  category: 'CONTEXT',
  severity: 'BLOCKER',
  standing: 'measures',
  docs: {
    summary: 'A spec is not text, or is past a limit.',
    description:
      'The limits are 2 MB for a spec and 500 specs for a pull request. What cannot be read must not pass.',
    wrong: 'docs/specs/export.md is a 9 MB file with a pasted database dump.',
    right: 'The dump is a file of its own, and the spec links to it.',
  },
  check: ({ unreadable, merged }) =>
    unreadable.map(({ path, reason }) => ({
      spec: path,
      subject: path,
      title: `\`${path}\` cannot be checked`,
      message: `It was not read, because ${reason}.`,
      remedy:
        'Save it as UTF-8 text, split it or the pull request, or exclude it with a `!` glob in `specs`.',
      evidence: [{ type: 'FILE_CONTENT', source: path, excerpt: `Not read: ${reason}.` }],
      fingerprint: `${reason} ${merged.entries.get(path)?.id ?? ''}`,
    })),
};
