import type { CallFault, Mismatch } from '../../code/calls.js';
import { nearestName } from '../../code/nearest.js';
import { counted } from '../../core/wording.js';
import { usesInCode } from '../../facts/claims/use.js';
import { codeOf } from '../../facts/code/repository-code.js';
import { eachAbsent } from '../absent.js';
import type { Finding, Rule } from '../rule.js';
import { declarationEvidence, remedyWith } from '../wording.js';

function whatIsWrong(fault: CallFault): string {
  switch (fault.kind) {
    case 'keyword':
      return `has no parameter \`${fault.name}\``;
    case 'literal':
      return `takes a ${fault.takes} as \`${fault.name}\`, and no ${fault.given}`;
    case 'too-many':
      return `takes ${counted(fault.limit, 'argument')}, not ${fault.given}`;
    case 'too-few':
      return `needs ${counted(fault.limit, 'argument')}, not ${fault.given}`;
  }
}

function toFinding({ callee: { path, definition }, signature, fault }: Mismatch): Finding {
  const { name } = definition;
  const names = signature.parameters.map((it) => it.name);
  const shown = signature.parameters.map((it) => it.name + (it.isOptional ? '?' : '')).join(', ');
  const suggestion = fault.kind === 'keyword' ? nearestName(fault.name, names) : null;
  return {
    subject: fault.kind === 'keyword' ? `${name}(${fault.name}=)` : `${name}()`,
    path,
    fingerprint: path,
    title: `\`${name}()\` ${whatIsWrong(fault)}`,
    message: `The spec's call does not fit \`${name}(${shown})\` in \`${path}\`.`,
    remedy: remedyWith(suggestion, 'add a step that changes the parameters'),
    suggestion,
  };
}

export const callMismatch: Rule = {
  name: 'CALL_MISMATCH',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: "A call in the spec's code does not fit the function's parameters.",
    description:
      'It passes too many or too few arguments to a function of the repository, a keyword that the function does not take or, in TypeScript, a literal of another type than a `string`, `number` or `boolean` parameter. A call that spreads or leaves out arguments raises nothing, and neither does a function that a step changes.',
    wrong: "total(cart, 'EUR')",
    right: 'total(cart)',
  },
  check: eachAbsent(usesInCode, async (_, { lack }, { ask }) =>
    lack.kind === 'parameters'
      ? { ...toFinding(lack), evidence: await declarationEvidence(lack.callee, ask(codeOf)) }
      : null,
  ),
};
