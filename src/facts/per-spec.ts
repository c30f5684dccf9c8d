import type { CheckedSpec, ResolvedSpec } from './specs/checked.js';

/** Computes the answer for each spec once, when it is first asked for. */
export function perSpec<Answer, Spec extends ResolvedSpec = CheckedSpec>(
  compute: (spec: Spec) => Answer,
): (spec: Spec) => Answer {
  const answers = new Map<Spec, Answer>();
  return (spec) => {
    const answer = answers.get(spec) ?? compute(spec);
    answers.set(spec, answer);
    return answer;
  };
}
