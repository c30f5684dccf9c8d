import { type Definition, ITEM } from '../../code/model.js';
import { nearestName } from '../../code/nearest.js';
import { respelling } from '../../core/correction.js';
import type { Absent } from '../../facts/claims/claim.js';
import { elixirCalls } from '../../facts/claims/elixir-call.js';
import { membersInProse, type UseClaim, type UseLack, usesInCode } from '../../facts/claims/use.js';
import { codeOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { allOf, eachAbsent, type Wording } from '../absent.js';
import type { Rule } from '../rule.js';
import { declarationEvidence, listed, remedyWith } from '../wording.js';

function ownerName({ name, isResult }: Definition): string {
  if (name === ITEM) return "The list's item";
  return isResult ? `The result of \`${name}()\`` : `\`${name}\``;
}

async function missingMember(
  { what }: UseClaim,
  { lack }: Absent<UseLack>,
  { ask }: Context,
): Promise<Wording | null> {
  const [owner] = lack.kind === 'member' ? lack.owners : [];
  if (lack.kind !== 'member' || !owner) return null;
  const { name, members } = lack;
  const type = owner.definition.name;
  const noun = 'role' in what && what.role === 'prop' ? 'prop' : 'member';
  const suggestion = nearestName(name, members);
  const known = members.length > 0 ? ` with ${listed(members)}` : '';
  return {
    subject: `${type}.${name}`,
    path: owner.path,
    fingerprint: owner.path,
    title: `${ownerName(owner.definition)} has no ${noun} \`${name}\``,
    message: `The spec uses \`${name}\` of \`${type}\`, which \`${owner.path}\` declares${known}.`,
    remedy: remedyWith(suggestion, `add a step that adds the ${noun}`),
    suggestion,
    correction: respelling(name, suggestion),
    evidence: await declarationEvidence(owner, ask(codeOf)),
  };
}

export const memberMissing: Rule = {
  name: 'MEMBER_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: 'The spec uses a member or a prop that its type does not have.',
    description:
      'The owner is a type, object or component of the repository, or of a new file that the spec shows whole, and is written down: by an annotation, a constructor, a return type or a static call, or as `Cart.total` in a sentence when the spec names the file of `Cart`. In Elixir, it is a module that the call spells out. A type with a base that cannot be read raises nothing, and neither does a member that a step adds, that an extension may give, or that Lombok writes.',
    wrong: 'const size = (cart: Cart) => cart.lines.length;',
    right: 'const size = (cart: Cart) => cart.items.length;',
  },
  check: allOf(
    eachAbsent(usesInCode, missingMember),
    eachAbsent(membersInProse, missingMember),
    eachAbsent(elixirCalls, ({ module, name }, { lack: path, near }) => ({
      path,
      subject: `${module}.${name}`,
      fingerprint: path,
      title: `\`${module}\` has no function \`${name}\``,
      message: `The spec calls \`${module}.${name}\`, which \`${path}\` does not define.`,
      remedy: remedyWith(near, 'add a step that adds the function'),
    })),
  ),
};
