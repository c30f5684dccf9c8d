import { folderOf } from '../../core/paths.js';
import { citedRequirements } from '../../facts/claims/requirement.js';
import type { Context } from '../../facts/context.js';
import { inOnePhase } from '../../spec/plan/plan.js';
import { planningFolderOf, readPhase } from '../../spec/plan/roadmap.js';
import { idsIn, requirementKey } from '../../spec/requirement-ids.js';
import { allOf, eachAbsent } from '../absent.js';
import type { Finding, Rule } from '../rule.js';
import { eachPlan, type PlacedPlan, plansOf } from './plans.js';

/** Raised on the last of the phase's plans that is checked, once the phase has all of them. */
async function untaken(plan: PlacedPlan, { ask, merged }: Context): Promise<Finding[]> {
  const planning = planningFolderOf(plan.path);
  if (planning === undefined || plan.phase === null) return [];
  const plans = (await ask(plansOf)).filter((other) => inOnePhase(plan, other));
  if (plans.findLast(({ checked }) => checked) !== plan) return [];
  if (plans.some(({ requirements, executed }) => requirements.length === 0 || executed)) return [];
  const roadmap = `${planning}ROADMAP.md`;
  const phase = readPhase((await merged.text(roadmap)) ?? '', plan.phase);
  if (phase?.plans !== plans.length) return [];
  const named = new Set(plans.flatMap(({ lines }) => idsIn(lines.join('\n'))).map(requirementKey));
  return phase.requirements
    .filter((id) => !named.has(requirementKey(id)))
    .map((id) => ({
      spec: plan.path,
      line: plan.requirements[0]?.line,
      subject: id,
      title: `No plan of the phase takes ${id}`,
      message: `\`${roadmap}\` gives ${id} to this phase, and no plan in \`${folderOf(plan.path)}\` names it.`,
      remedy: 'Plan it and list it under `requirements`, or move it to another phase.',
      lapses: true,
    }));
}

export const requirementUnmatched: Rule = {
  name: 'REQUIREMENT_UNMATCHED',
  category: 'DOC_TYPE',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'A task cites a requirement that is not there, or no plan takes one of its phase.',
    description:
      "An id such as `FR-007` or Kiro's `1.2` in a task is looked up in the feature's `spec.md` or " +
      '`requirements.md`, and one of a GSD plan in `REQUIREMENTS.md` and `ROADMAP.md`. That ' +
      'document must list others of its series. Once a GSD phase has as many plans as the roadmap ' +
      'says, one of them must name each of its requirements. Elsewhere, tasks need not cite any.',
    wrong: '# spec.md ends at FR-002\n- [ ] T002 Charge for each code (FR-007)',
    right: '- [ ] T002 Charge for each code (FR-002)',
  },
  check: allOf(
    eachAbsent(citedRequirements, ({ name }, { lack: { home, series } }) => ({
      subject: name,
      title: `There is no requirement ${name}`,
      message: `The spec cites ${name}, which \`${home}\` does not have. Its ${series.length} ids of that kind end with ${series.at(-1) ?? ''}.`,
      remedy: 'Correct the id, or add the requirement.',
    })),
    eachPlan(untaken),
  ),
};
