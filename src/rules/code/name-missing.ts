import { withTheirMembers } from '../../code/code-index.js';
import { rootOf } from '../../code/model.js';
import { nearestName, partsOfName } from '../../code/nearest.js';
import { wholeWord } from '../../core/words.js';
import { flatMapAsync } from '../../core/group.js';
import type { CheckedSpec } from '../../engine/change.js';
import type { Context } from '../../engine/context.js';
import { eachSpec, type Finding, type Rule } from '../../engine/rule.js';
import type { NameClaim } from '../../spec/listing.js';
import { openClaims } from './open-code.js';
import { plannedOf } from './planned.js';
import { placeIn, type Proposal, proposalsOf } from './proposals.js';
import { codeOf, versionsOf } from './repository-code.js';
import { listed, remedyWith } from './wording.js';

async function nearestIn(name: string, paths: string[], { ask }: Context): Promise<string | null> {
  const sources = await Promise.all(paths.map((path) => ask(codeOf).files.source(path)));
  const names = sources
    .flatMap((it) => withTheirMembers(it?.definitions ?? []))
    .map((it) => it.name);
  return nearestName(name, names);
}

async function isNowhere(name: string, spec: CheckedSpec, { ask }: Context): Promise<boolean> {
  const named = spec.references.flatMap(({ path }) => path ?? []);
  for (const code of ask(versionsOf)) if (await code.mayHold(name, named)) return false;
  return true;
}

async function falseClaim(
  claim: NameClaim,
  spec: CheckedSpec,
  context: Context,
): Promise<Finding[]> {
  const { name, text } = claim;
  if (await context.ask(plannedOf)(spec).declares(name)) return [];
  if (!(await isNowhere(name, spec, context))) return [];
  const suggestion = await nearestIn(
    name,
    spec.references.flatMap(({ path }) => path ?? []),
    context,
  );
  return [
    {
      at: claim,
      subject: name,
      title: `\`${name}\` does not exist`,
      message: `The spec calls \`${text}\` existing, but no source file has that name.`,
      remedy: remedyWith(suggestion, 'add a step that creates it'),
      suggestion,
    },
  ];
}

async function unbound(
  proposal: Proposal,
  spec: CheckedSpec,
  context: Context,
): Promise<Finding[]> {
  const { listing, source, scopes } = proposal;
  const code = context.ask(codeOf);
  const paths = scopes.flatMap(({ path }) => path ?? []);
  const texts = await Promise.all(paths.map((path) => code.files.text(path)));
  const seen = new Set<string>();
  return flatMapAsync(source.uses, async ({ reference, role, line }) => {
    const root = rootOf(reference);
    if (
      role === 'fixture' ||
      root.kind !== 'name' ||
      seen.has(root.name) ||
      source.locals.has(root.name)
    )
      return [];
    const { name } = root;
    seen.add(name);
    const isBound = scopes.some(({ planned }) =>
      planned.some((it) => it.imports.some(({ as }) => as === name)),
    );
    if (
      name.startsWith('__') ||
      isBound ||
      paths.length === 0 ||
      texts.some((it) => wholeWord(name).test(it ?? ''))
    )
      return [];
    const isPrivate = /^_[a-z]/i.test(name);
    if (!isPrivate && partsOfName(name).length < 3) return [];
    if (
      await context
        .ask(plannedOf)(spec)
        .declares(name, isPrivate ? { paths } : undefined)
    )
      return [];
    if (!isPrivate && context.ask(plannedOf)(spec).mentions(name)) return [];
    if (!isPrivate && !(await isNowhere(name, spec, context))) return [];
    const suggestion = await nearestIn(name, paths, context);
    const holders = (await code.holders(name)) ?? [];
    return [
      {
        at: placeIn(listing, line),
        subject: name,
        title: `${isPrivate ? 'PRIV' : 'FREE'} \`${name}\` is not in ${listed(paths)}`,
        message: `It is in ${listed(holders)}.`,
        remedy: remedyWith(suggestion, 'add a step that creates it'),
        suggestion,
      },
    ];
  });
}

export const nameMissing: Rule = {
  name: 'NAME_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  docs: {
    summary: 'The spec relies on a name that the code does not have.',
    description: '',
    wrong: 'Build the user with the existing `fakeShopper()` helper',
    right: 'Build the user with the existing `fakeUser()` helper',
  },
  check: eachSpec(async (spec, context) => {
    const [claimed, used] = await Promise.all([
      flatMapAsync(openClaims(spec, context, 'exists'), (claim) =>
        falseClaim(claim, spec, context),
      ),
      context
        .ask(proposalsOf)(spec)
        .then((all) => flatMapAsync(all, (it) => unbound(it, spec, context))),
    ]);
    return [...claimed, ...used];
  }),
};
