import { shortHash } from '../../core/wording.js';
import { intentOfReference } from '../../repo/reference.js';
import { missingPath } from '../corrections.js';
import type { Finding, Rule } from '../rule.js';
import { type MissingFile, missingFiles } from './missing.js';

export const fileMissing: Rule = {
  name: 'FILE_MISSING',
  category: 'CONTEXT',
  severity: 'BLOCKER',
  standing: 'earned',
  docs: {
    summary: 'The spec changes a file that does not exist.',
    description:
      'An added, unticked line plainly says to modify or delete a path that is on neither base nor the branch, and that no spec of the pull request and no sibling creates. It is only a warning for a bare name, a folder, a link, a line that base already had, or a line that merely treats the file as existing. Ticked lines, specs that the repository shows to be finished, globs, and paths that are ignored or in a submodule raise nothing.',
    wrong: '- [ ] Update `src/auth/sesion.ts` to refresh the token',
    right: '- [ ] Update `src/auth/session.ts` to refresh the token',
  },
  check: async (context) => (await missingFiles(context)).map(toFinding),
};

function toFinding(missing: MissingFile): Finding {
  const { spec, reference, isCertain, removedBy, suggestion } = missing;
  const { text, absence } = reference;
  const intent = intentOfReference(reference);
  const verb = { create: 'writes to', modify: 'changes', delete: 'deletes', mention: 'relies on' }[
    intent
  ];
  const removal = removedBy && `${shortHash(removedBy.hash)} ${removedBy.subject}`;
  const history = removedBy ? ` Base had it until ${shortHash(removedBy.hash)}.` : '';
  const otherwise = intent === 'delete' ? 'drop the step' : 'say that the file is to be created';
  return {
    subject: text,
    spec,
    at: reference,
    path: absence?.path,
    title: `\`${text}\` does not exist`,
    message: `The spec ${verb} \`${text}\`, which is on neither base nor this branch.${history}`,
    remedy:
      suggestion === null
        ? `Correct the path, or ${otherwise}.`
        : `If you mean \`${suggestion}\`, correct the path. If not, ${otherwise}.`,
    suggestion,
    correction: missingPath(
      reference,
      suggestion,
      removedBy && (missing.isRenamed ? 'renamed' : 'deleted'),
    ),
    evidence: removal ? [{ type: 'GIT_LOG', source: text, excerpt: removal }] : [],
    atMost: isCertain ? undefined : 'WARN',
  };
}
