import { counted } from '../../core/wording.js';
import { standingDebates } from '../../model/debate/outcome.js';
import type { Rule } from '../rule.js';

export const planNotConverged: Rule = {
  name: 'PLAN_NOT_CONVERGED',
  category: 'DOC_TYPE',
  severity: 'BLOCKER',
  standing: 'measures',
  docs: {
    summary: 'The Builder and the Critic did not reach a plan without blockers.',
    description:
      'Raised after `/align plan` when the debate ends with blockers. It holds until the spec changes or a later debate converges.',
    wrong: '/align plan\n\n(five rounds later, the Critic still has a blocker)',
    right: '/align guide Keep the old endpoint until the mobile app has moved.',
  },
  check(context) {
    return standingDebates(context.request.memo?.debates ?? [], context).map(
      ({ spec, digest, rounds, blockers }) => ({
        subject: spec,
        spec,
        title: 'The debate did not reach an approved plan',
        message: `After ${counted(rounds, 'round')}, the plan for this spec still has ${counted(blockers.length, 'blocker')}.`,
        remedy:
          'Steer the next debate with `/align guide TEXT`, or edit the spec. `/align ignore` accepts the blockers as known risks, and `/align quit` gives up.',
        evidence: [
          {
            type: 'COMMAND_OUTPUT',
            source: 'the last round',
            excerpt: blockers.map((blocker) => `- ${blocker}`).join('\n'),
          },
        ],
        fingerprint: [digest, ...blockers].join('\n'),
      }),
    );
  },
};
