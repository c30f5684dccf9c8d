import type { Context } from '../../facts/context.js';
import { decisionsIn, statePathFor } from '../../spec/plan/plan.js';
import { quotedLine } from '../evidence.js';
import type { Finding, Rule } from '../rule.js';
import { eachPlan, type PlacedPlan } from './plans.js';

async function unknownDecisions(plan: PlacedPlan, { merged }: Context): Promise<Finding[]> {
  const state = plan.decisions.length > 0 && statePathFor(plan.path, merged.entries);
  const seen = new Set(decisionsIn((state && (await merged.text(state))) || ''));
  return plan.decisions.flatMap(({ id, line }) => {
    if (seen.has(id)) return [];
    seen.add(id);
    return {
      subject: id,
      spec: plan.path,
      line,
      title: `${id} is not a recorded decision`,
      message: state
        ? `The plan cites ${id}, which \`${state}\` does not have.`
        : `The plan cites ${id}, but the repository has no \`STATE.md\`.`,
      remedy: 'Correct the number, or record the decision in `STATE.md`.',
      evidence: [quotedLine(plan, line)],
      fingerprint: id,
      lapses: true,
    };
  });
}

export const planDecisionUnknown: Rule = {
  name: 'PLAN_DECISION_UNKNOWN',
  category: 'DOC_TYPE',
  severity: 'INFO',
  standing: 'unproven',
  docs: {
    summary: 'A plan cites a `DEC-NNN` that `STATE.md` lacks.',
    description:
      'Decisions are looked up in the nearest `STATE.md` or `.planning/STATE.md` above the plan. One that the plan itself records there is not a citation.',
    wrong:
      'Keep sessions in cookies, per DEC-041.\n\n# STATE.md\n- DEC-014: sessions live in cookies',
    right: 'Keep sessions in cookies, per DEC-014.',
  },
  check: eachPlan(unknownDecisions),
};
