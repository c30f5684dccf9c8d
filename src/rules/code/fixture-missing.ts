import { lookUpFixture } from '../../code/languages/python/fixtures.js';
import type { Use } from '../../code/model.js';
import { nearestName } from '../../code/nearest.js';
import { respelling } from '../../core/correction.js';
import { flatMapAsync } from '../../core/group.js';
import { placeIn, type Proposal, proposalsOf } from '../../facts/code/proposals.js';
import { codeOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { type Planned, plannedOf } from '../../facts/effects/effects.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { eachSpec, type Finding, type Rule } from '../rule.js';
import { listed, remedyWith } from './wording.js';

/** By a `def`, as a name that `parametrize` fills, or in words where a `conftest.py` is to change. */
function isPlanned(name: string, planned: Planned): boolean {
  const definition = new RegExp(`\\bdef ${name}\\b|["']${name}["',]`);
  return (
    planned.documents.some(({ newNames }) => newNames.has(name)) ||
    planned.proposed.some(({ text }) => definition.test(text)) ||
    (planned.writes('conftest.py') && planned.mentions(name))
  );
}

async function check(
  { reference, role, line }: Use,
  { listing, scopes }: Proposal,
  spec: CheckedSpec,
  { ask }: Context,
): Promise<Finding[]> {
  if (role !== 'fixture' || reference.kind !== 'name') return [];
  const { name } = reference;
  const isImported = scopes.some(
    ({ planned }) => planned.wildcards.length > 0 || planned.importOf(name),
  );
  if (isImported || isPlanned(name, ask(plannedOf)(spec))) return [];
  const answers = await Promise.all(
    scopes.map(({ path }) => lookUpFixture(name, path, ask(codeOf).files)),
  );
  const [answer] = answers;
  if (typeof answer !== 'object' || answers.some((it) => typeof it === 'string')) return [];
  const suggestion = nearestName(name, answer.inReach);
  const elsewhere =
    answer.elsewhere.length > 0
      ? ` It is defined in ${listed(answer.elsewhere)}, where pytest will not look.`
      : '';
  return [
    {
      at: placeIn(listing, line),
      subject: name,
      title: `No fixture \`${name}\` is in reach`,
      message: `A test takes \`${name}\`, which neither its file nor a \`conftest.py\` above it defines.${elsewhere}`,
      remedy: remedyWith(suggestion, 'add a step that puts the fixture in a `conftest.py`'),
      suggestion,
      correction: respelling(name, suggestion),
    },
  ];
}

export const fixtureMissing: Rule = {
  name: 'FIXTURE_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: "A test in the spec's code takes a pytest fixture that is not in reach.",
    description:
      'Neither pytest, the test file, a `conftest.py` above it nor the spec defines the fixture. In a project with a pytest plugin that is not well known, only a fixture of another test file is reported.',
    wrong: 'def test_seed(test_db): …',
    right: 'def test_seed(db_conn): …',
  },
  check: eachSpec(async (spec, context) =>
    flatMapAsync(await context.ask(proposalsOf)(spec), (proposal) =>
      flatMapAsync(proposal.source.uses, (use) => check(use, proposal, spec, context)),
    ),
  ),
};
