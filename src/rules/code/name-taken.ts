import { withTheirMembers } from '../../code/code-index.js';
import { flatMapAsync } from '../../core/group.js';
import { openClaims, pathsOf } from '../../facts/code/open-code.js';
import { baseCodeOf } from '../../facts/code/repository-code.js';
import { eachSpec, type Rule } from '../rule.js';
import { declarationEvidence } from '../wording.js';

export const nameTaken: Rule = {
  name: 'NAME_TAKEN',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'The spec adds a "new" function or type that its file already has.',
    description:
      'A sentence adds a new function, class or the like, and base already declares that name in the file that the sentence or its task changes.',
    wrong: 'Add a new function `logout()` to `src/auth.ts`',
    right: 'Change `logout()` in `src/auth.ts`',
  },
  check: eachSpec((spec, context) =>
    flatMapAsync(openClaims(spec, context, 'new'), async (claim) => {
      const code = context.ask(baseCodeOf);
      const { name, text, files } = claim;
      const declared = await flatMapAsync(pathsOf(files, spec, context), async (path) => {
        const all = withTheirMembers((await code.files.source(path))?.definitions ?? []);
        // Another class of the file may have a method of that name.
        const isSameOwner = (owner?: string): boolean =>
          !owner ||
          text.startsWith(owner) ||
          new Set(all.flatMap((it) => it.owner ?? [])).size === 1;
        return all
          .filter(
            (it) =>
              it.name === name &&
              (it.owner ? it.kind === 'function' : text.startsWith(name)) &&
              isSameOwner(it.owner),
          )
          .map((definition) => ({ path, definition }));
      });
      const [first] = declared;
      if (!first) return [];
      return [
        {
          at: claim,
          subject: name,
          path: first.path,
          fingerprint: first.path,
          title: `\`${first.path}\` already has \`${name}\``,
          message: `The spec calls \`${text}\` new, but base declares it at line ${first.definition.line} of \`${first.path}\`.`,
          remedy: 'Say that it is to be changed, choose another name, or drop the step.',
          evidence: await declarationEvidence(first, code),
        },
      ];
    }),
  ),
};
