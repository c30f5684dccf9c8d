import { posix } from 'node:path';
import { isTest } from '../../core/file-kinds.js';
import { shortHash } from '../../core/wording.js';
import { neededFiles } from '../../facts/claims/file.js';
import { intentOfReference, willChange, willDelete } from '../../repo/reference.js';
import { needsFile } from '../../spec/steps.js';
import { eachAbsent } from '../absent.js';
import { missingPath } from '../corrections.js';
import type { Rule } from '../rule.js';

const VERBS = { create: 'writes to', modify: 'changes', delete: 'deletes', mention: 'relies on' };

export const fileMissing: Rule = {
  name: 'FILE_MISSING',
  category: 'CONTEXT',
  severity: 'BLOCKER',
  standing: 'earned',
  docs: {
    summary: 'The spec changes a file that does not exist.',
    description:
      "An added, unticked line plainly says to modify or delete a path that is on neither base nor the branch, and that no spec of the pull request and no sibling creates. It is only a warning for a bare name, a folder, a link, a path in its author's checkout, a file that only a later task creates, or a line that merely treats the file as existing. It is a note on a line that base already had, for work that is carried out, and for a test or a file of a new folder that only its list marks as changed. Ticked lines, specs that the repository shows to be finished, globs, and paths that are ignored or in a submodule raise nothing.",
    wrong: '- [ ] Update `src/auth/sesion.ts` to refresh the token',
    right: '- [ ] Update `src/auth/session.ts` to refresh the token',
  },
  check: eachAbsent(
    neededFiles,
    ({ at, name }, { near, lack: { path, lostIn, isRenamed } }, { merged }) => {
      // Where only its list or a note says that it is changed, a test or a new folder's file is mostly new.
      const mayBeNew =
        willChange(at) &&
        !needsFile(at) &&
        !near &&
        !lostIn &&
        (isTest(path) || (!merged.index.hasFolder(posix.dirname(path)) && path.includes('/')));
      const history = lostIn ? ` Base had it until ${shortHash(lostIn.hash)}.` : '';
      const otherwise = willDelete(at) ? 'drop the step' : 'say that the file is to be created';
      return {
        subject: name,
        path,
        isUnproven: mayBeNew,
        title: `\`${name}\` does not exist`,
        message: `The spec ${VERBS[intentOfReference(at)]} \`${name}\`, which is on neither base nor this branch.${history}`,
        remedy:
          near === null
            ? `Correct the path, or ${otherwise}.`
            : `If you mean \`${near}\`, correct the path. If not, ${otherwise}.`,
        correction: missingPath(at, near, lostIn ? (isRenamed ? 'renamed' : 'deleted') : null),
        evidence: lostIn && [
          { type: 'GIT_LOG', source: name, excerpt: `${shortHash(lostIn.hash)} ${lostIn.subject}` },
        ],
      };
    },
  ),
};
