import { buildsOf } from '../../facts/baseline/commands.js';
import { type Baseline, succeeded } from '../../facts/baseline/results.js';
import type { Context } from '../../facts/context.js';
import type { Rule } from '../rule.js';
import { failureDetails, howItEnded, placeOf } from './command-failure.js';

function remedy({ step, result, argv }: Baseline['builds'][number], context: Context): string {
  const place = placeOf(context);
  if (result.outcome === 'not-started') {
    return `Install \`${argv[0] ?? ''}\` before the check runs, or correct \`${step}_command\` in the settings.`;
  }
  if (result.outcome === 'timed-out') {
    return `Raise \`${step}_timeout_seconds\` in the settings, or repair what hangs ${place}.`;
  }
  return !context.position.workingTree
    ? `Repair it ${place}, or in this pull request.`
    : 'Repair it, then check again.';
}

export const baselineBuildFailure: Rule = {
  name: 'BASELINE_BUILD_FAILURE',
  category: 'BUILD',
  severity: 'BLOCKER',
  standing: 'measures',
  phase: 'commands',
  docs: {
    summary: 'The set-up or the build fails, times out or cannot start.',
    description:
      "The Action builds base's present tip, so the question is whether it was broken before the spec. A pull request whose own code repairs the build passes. The CLI builds the working tree. A branch that only ticks boxes gets a warning.",
    wrong: '`npm run build` exits with code 2 on main.',
    right: 'The build is repaired on main, or by this pull request.',
  },
  check: async (context) =>
    (await context.ask(buildsOf))
      .filter(({ result }) => !succeeded(result))
      .map((run) => {
        const command = run.argv.join(' ');
        const started = run.result.outcome !== 'not-started';
        const onBase = started && !context.position.workingTree;
        const blame = onBase
          ? ` It ran on ${context.position.base.name} alone, so this pull request is not the cause.`
          : '';
        const failure = `${onBase ? 'is already broken' : 'fails'} ${placeOf(context)}`;
        return {
          subject: command,
          title: `The ${run.step === 'setup' ? 'set-up' : 'build'} ${started ? failure : 'cannot start'}`,
          message: `\`${command}\` ${howItEnded(run)}.${blame}`,
          remedy: remedy(run, context),
          ...failureDetails(run, context),
        };
      }),
};
