import { fileNameOf } from '../../core/paths.js';
import { freeNamesInCode } from '../../facts/claims/free-name.js';
import { eachAbsent } from '../absent.js';
import type { Rule } from '../rule.js';
import { listed, remedyWith } from '../wording.js';

function whereElse(holders: string[]): string {
  return holders.length > 0 ? `It is only in ${listed(holders, 3)}.` : 'No source file has it.';
}

export const nameUndefined: Rule = {
  name: 'NAME_UNDEFINED',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: "The spec's code uses a helper or type that nothing defines.",
    description:
      'Code for a known file uses a name that starts with `_` and is not in that file, calls a name of three or more words that is nowhere, or uses such a type that is one word off a real one. A name that the spec imports, defines or explains raises nothing, and in a design, one with no name like it in its file is a note. Such names of one block are one concern.',
    wrong: 'const router = makeRouterWithSupervisor();',
    right: 'const router = makeRouter();',
  },
  check: eachAbsent(freeNamesInCode, ({ name, paths, block }, { lack, near }, _, spec) => {
    if (lack.kind === 'import') return null;
    return {
      subject: name,
      // With nothing like it in the file, it is mostly a helper that a design leaves to its reader.
      isUnproven: near === null && /design/i.test(fileNameOf(spec.document.path)),
      group: near === null ? `${lack.kind} ${block}` : undefined,
      title: `\`${name}\` is not defined`,
      message:
        lack.kind === 'private'
          ? `The spec's code for ${listed(paths)} uses \`${name}\`, which is not defined there. ${whereElse(lack.holders)}`
          : `The spec's code uses \`${name}\`. No source file has that name, and no step defines or imports it.`,
      remedy: remedyWith(near, 'add a step that defines it'),
    };
  }),
};
