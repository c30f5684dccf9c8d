import { validationsOf } from '../../facts/baseline/commands.js';
import { succeeded } from '../../facts/baseline/results.js';
import type { Rule } from '../rule.js';
import { failureDetails, howItEnded, placeOf } from './command-failure.js';

export const validationFailure: Rule = {
  name: 'VALIDATION_FAILURE',
  category: 'BUILD',
  severity: 'BLOCKER',
  standing: 'measures',
  phase: 'commands',
  docs: {
    summary: 'A validation command fails.',
    description:
      'A build cannot show that live data no longer fits the schema; `validation_commands` can. One fails on a non-zero exit, a timeout, or output that matches one of its `error_patterns`.',
    wrong: 'The schema check prints "extra field" for the staging data.',
    right: 'The data is migrated, or the schema allows the field.',
  },
  check: async (context) =>
    (await context.ask(validationsOf))
      .filter(({ result }) => !succeeded(result) || result.matchedLine !== null)
      .map((run) => {
        const { name, environment, description } = run.check;
        const ending = succeeded(run.result)
          ? 'printed one of its `error_patterns`'
          : howItEnded(run);
        return {
          subject: name,
          title: `Validation \`${name}\`${environment ? ` (${environment})` : ''} fails ${placeOf(context)}`,
          message: `\`${run.argv.join(' ')}\` ${ending}. ${description ?? ''}`.trim(),
          remedy: 'Bring the data and the schema back in line, then check again.',
          ...failureDetails(run, context),
        };
      }),
};
