import type { CheckedSpec } from './specs/checked.js';

/** Computes the answer for each spec once, when it is first asked for. */
export function perSpec<Answer>(
  compute: (spec: CheckedSpec) => Answer,
): (spec: CheckedSpec) => Answer {
  const answers = new Map<CheckedSpec, Answer>();
  return (spec) => {
    const answer = answers.get(spec) ?? compute(spec);
    answers.set(spec, answer);
    return answer;
  };
}
