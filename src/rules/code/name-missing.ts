import { respelling } from '../../core/correction.js';
import { flatMapAsync } from '../../core/group.js';
import { openClaims } from '../../facts/code/open-code.js';
import { plannedOf } from '../../facts/effects/effects.js';
import { eachSpec, type Rule } from '../rule.js';
import { isNowhere, namedFiles, nearestIn } from './names.js';
import { remedyWith } from './wording.js';

export const nameMissing: Rule = {
  name: 'NAME_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'The spec calls a function or type existing, and it is nowhere.',
    description:
      'A sentence says "the existing X", "reuse X" or "X already exists". No file of code, queries or settings has that word, on base or on the branch, and no step adds it. This works in any language.',
    wrong: 'Build the user with the existing `fakeShopper()` helper',
    right: 'Build the user with the existing `fakeUser()` helper',
  },
  check: eachSpec((spec, context) =>
    flatMapAsync(openClaims(spec, context, 'exists'), async (claim) => {
      const { name, text } = claim;
      // A test target or a script goes by its file's name.
      if (context.merged.entries.keys().some((path) => path.includes(`/${name}.`))) return [];
      if (!(await isNowhere(name, spec, context))) return [];
      if (await context.ask(plannedOf)(spec).declares(name)) return [];
      const suggestion = await nearestIn(name, namedFiles(spec), context);
      if (suggestion === null && spec.document.spansRepositories) return [];
      return [
        {
          at: claim,
          subject: name,
          title: `\`${name}\` does not exist`,
          message: `The spec calls \`${text}\` existing, but no source file has that name.`,
          remedy: remedyWith(suggestion, 'add a step that creates it'),
          suggestion,
          correction: respelling(name, suggestion),
        },
      ];
    }),
  ),
};
