import type { PlacedPlan, PlanFacts } from '../../spec/plan/plan.js';
import type { Finding, Rule } from '../../engine/rule.js';
import { planLine } from '../evidence.js';

/** `DEC-7` and `DEC-007` are one decision. */
function numberOf(id: string): number {
  return Number(id.slice('DEC-'.length));
}

function unknownDecisions(plan: PlacedPlan, states: PlanFacts['states']): Finding[] {
  const state = states.get(plan.path);
  const seen = new Set(state?.decisions.map(numberOf));
  return plan.decisions.flatMap(({ id, line }) => {
    if (seen.has(numberOf(id))) return [];
    seen.add(numberOf(id));
    return {
      subject: id,
      spec: plan.path,
      line,
      title: `${id} is not a recorded decision`,
      message: state
        ? `The plan cites ${id}, which \`${state.path}\` does not have.`
        : `The plan cites ${id}, but the repository has no \`STATE.md\`.`,
      remedy: 'Correct the number, or record the decision in `STATE.md`.',
      evidence: [planLine(plan, line)],
      fingerprint: id,
    };
  });
}

export const planDecisionUnknown: Rule = {
  name: 'PLAN_DECISION_UNKNOWN',
  category: 'DOC_TYPE',
  severity: 'WARN',
  docs: {
    summary: 'A plan cites a `DEC-NNN` that `STATE.md` lacks.',
    description:
      'Decisions are looked up in the nearest `STATE.md` or `.planning/STATE.md` above the plan. One that the plan itself records there is not a citation.',
    wrong:
      'Keep sessions in cookies, per DEC-041.\n\n# STATE.md\n- DEC-014: sessions live in cookies',
    right: 'Keep sessions in cookies, per DEC-014.',
  },
  check: ({ plans: { plans, states } }) =>
    plans.filter((plan) => plan.checked).flatMap((plan) => unknownDecisions(plan, states)),
};
