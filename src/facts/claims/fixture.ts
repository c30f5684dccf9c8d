import { lookUpFixture } from '../../code/languages/python/fixtures.js';
import { nearestName } from '../../code/nearest.js';
import { placeIn, type Proposal, proposalsOf } from '../code/proposals.js';
import { codeOf } from '../code/repository-code.js';
import { type Claim, type ClaimKind, unknown } from './claim.js';
import { claimsOf } from './resolve.js';

/** A pytest fixture. Its lack lists the files out of reach that have it. */
const FIXTURE: ClaimKind<Claim & Pick<Proposal, 'scopes'>, string[]> = {
  noun: 'fixture',
  async lookUp({ name, scopes }, { context }) {
    if (scopes.some(({ planned }) => planned.wildcards.length > 0 || planned.importOf(name)))
      return unknown('the code may import it');
    const answers = await Promise.all(
      scopes.map(({ path }) => lookUpFixture(name, path, context.ask(codeOf).files)),
    );
    const [answer] = answers;
    if (answers.includes('in reach')) return { is: 'found' };
    if (typeof answer !== 'object' || answers.includes('unknown'))
      return unknown('a plugin may bring it');
    return { is: 'absent', lack: answer.elsewhere, near: nearestName(name, answer.inReach) };
  },
  // By a `def`, as a name that `parametrize` fills, or in words where a `conftest.py` is to change.
  plannedBy({ name }, _, { effects }) {
    const definition = new RegExp(`\\bdef ${name}\\b|["']${name}["',]`);
    return (
      effects.find('name', 'adds', name) ??
      effects.proposes(({ text }) => definition.test(text)) ??
      (effects.writes('conftest.py') && effects.mentions(name))
    );
  },
};

export const fixturesInCode = claimsOf(FIXTURE, async (spec, { ask }) =>
  (await ask(proposalsOf)(spec)).flatMap(({ listing, source, scopes }) =>
    source.uses.flatMap(({ reference, role, line }) =>
      role === 'fixture' && reference.kind === 'name'
        ? { at: placeIn(listing, line), name: reference.name, scopes }
        : [],
    ),
  ),
);
