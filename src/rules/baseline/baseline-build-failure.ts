import { type Baseline, succeeded } from '../../collectors/baseline/results.js';
import type { Change } from '../../engine/change.js';
import type { Rule } from '../../engine/rule.js';
import { failureDetails, howItEnded, placeOf } from './command-failure.js';

function remedy({ step, result, argv }: Baseline['builds'][number], change: Change): string {
  const place = placeOf(change);
  if (result.outcome === 'not-started') {
    return `Install \`${argv[0] ?? ''}\` before the check runs, or correct \`${step}_command\` in the settings.`;
  }
  if (result.outcome === 'timed-out') {
    return `Raise \`${step}_timeout_seconds\` in the settings, or repair what hangs ${place}.`;
  }
  return change.baseline.ranOn === 'base'
    ? `Repair it ${place}, or in this pull request.`
    : 'Repair it, then check again.';
}

export const baselineBuildFailure: Rule = {
  name: 'BASELINE_BUILD_FAILURE',
  category: 'BUILD',
  severity: 'BLOCKER',
  docs: {
    summary: 'The set-up or the build fails, times out or cannot start.',
    description:
      "The Action builds base's present tip, so the question is whether it was broken before the spec. A pull request whose own code repairs the build passes. The CLI builds the working tree. A branch that only ticks boxes gets a warning.",
    wrong: '`npm run build` exits with code 2 on main.',
    right: 'The build is repaired on main, or by this pull request.',
  },
  check: (change) =>
    change.baseline.builds
      .filter(({ result }) => !succeeded(result))
      .map((run) => {
        const command = run.argv.join(' ');
        const started = run.result.outcome !== 'not-started';
        const onBase = started && change.baseline.ranOn === 'base';
        const blame = onBase
          ? ` It ran on ${change.position.base.name} alone, so this pull request is not the cause.`
          : '';
        const failure = `${onBase ? 'is already broken' : 'fails'} ${placeOf(change)}`;
        return {
          subject: command,
          title: `The ${run.step === 'setup' ? 'set-up' : 'build'} ${started ? failure : 'cannot start'}`,
          message: `\`${command}\` ${howItEnded(run)}.${blame}`,
          remedy: remedy(run, change),
          ...failureDetails(run, change),
        };
      }),
};
