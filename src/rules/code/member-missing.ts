import { nearestName } from '../../code/nearest.js';
import { respelling } from '../../core/correction.js';
import { flatMapAsync } from '../../core/group.js';
import { codeOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { eachSpec, type Finding, type Rule } from '../rule.js';
import { missingElixirFunctions } from './elixir-calls.js';
import { type Fault, faultsOf } from './faults.js';
import { proseFaults } from './prose-members.js';
import { declarationEvidence, listed, remedyWith } from './wording.js';

async function findingsOf({ at, what, ...fault }: Fault, context: Context): Promise<Finding[]> {
  if (!('missing' in fault) || fault.missing.kind !== 'member') return [];
  const { name, owners, members } = fault.missing;
  const [owner] = owners;
  if (!owner) return [];
  const type = owner.definition.name;
  const shown = owner.definition.isResult ? `The result of \`${type}()\`` : `\`${type}\``;
  const noun = 'role' in what && what.role === 'prop' ? 'prop' : 'member';
  const suggestion = nearestName(name, members);
  const known = members.length > 0 ? ` with ${listed(members)}` : '';
  return [
    {
      at,
      subject: `${type}.${name}`,
      path: owner.path,
      fingerprint: owner.path,
      title: `${shown} has no ${noun} \`${name}\``,
      message: `The spec uses \`${name}\` of \`${type}\`, which \`${owner.path}\` declares${known}.`,
      remedy: remedyWith(suggestion, `add a step that adds the ${noun}`),
      suggestion,
      correction: respelling(name, suggestion),
      evidence: await declarationEvidence(owner, context.ask(codeOf)),
    },
  ];
}

export const memberMissing: Rule = {
  name: 'MEMBER_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: 'The spec uses a member or a prop that its type does not have.',
    description:
      'The owner is a type, object or component of the repository, and is written down: by an annotation, a constructor, a return type or a static call, or as `Cart.total` in a sentence when the spec names the file of `Cart`. In Elixir, it is a module that the call spells out. A type with a base that cannot be read raises nothing, and neither does a member that a step adds.',
    wrong: 'const size = (cart: Cart) => cart.lines.length;',
    right: 'const size = (cart: Cart) => cart.items.length;',
  },
  check: eachSpec(async (spec, context) => {
    const faults = await Promise.all([context.ask(faultsOf)(spec), proseFaults(spec, context)]);
    return [
      ...(await flatMapAsync(faults.flat(), (fault) => findingsOf(fault, context))),
      ...(await missingElixirFunctions(spec, context)),
    ];
  }),
};
