import { isOpenInvestigation } from '../../facts/baseline/repro-command.js';
import { pinnedCommit } from '../../facts/specs/pinned-commit.js';
import { textField } from '../../spec/front-matter.js';
import { eachSpec, type Rule } from '../rule.js';

export const debugVersionUnpinned: Rule = {
  name: 'DEBUG_VERSION_UNPINNED',
  category: 'DOC_TYPE',
  severity: 'WARN',
  standing: 'measures',
  docs: {
    summary: 'A debug spec does not say at which commit the fault was seen.',
    description:
      "`observed_commit` in the front matter is a commit's hash, and drift then counts from it. One that this repository lacks is a warning; none at all is a note with the line to paste.",
    wrong: 'observed_commit: main',
    right: 'observed_commit: 1a2b3c4d',
  },
  check: eachSpec(async (spec, { repository, position }) => {
    const { document } = spec;
    if (!isOpenInvestigation(spec) || (await pinnedCommit(repository, document, 'observed_commit')))
      return [];
    const observed = textField(document, 'observed_commit');
    const line = `\`observed_commit: ${position.mergeBase}\``;
    const remedy = `If the fault shows on this branch's base, put ${line} in the front matter.`;
    const place = { subject: document.path, remedy };
    if (!observed) {
      const message = `The spec does not say at which commit the fault was seen, as ${line} would.`;
      return [{ ...place, title: 'The version is not pinned', message, atMost: 'INFO' }];
    }
    return [
      {
        ...place,
        line: observed.line,
        title: '`observed_commit` is no commit of this repository',
        message: `\`${observed.text}\` is not the hash of a known commit.`,
        fingerprint: observed.text,
      },
    ];
  }),
};
