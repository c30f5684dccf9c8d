import { nearestName, oneWordOff } from '../../code/nearest.js';
import { flatMapAsync } from '../../core/group.js';
import { partsOfName, wholeWord } from '../../core/words.js';
import { placeIn, type Proposal, proposalsOf } from '../../facts/code/proposals.js';
import { codeOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { plannedOf } from '../../facts/effects/effects.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { isSaidToBeBrought } from '../../spec/search.js';
import { eachSpec, type Finding, type Rule } from '../rule.js';
import { freeNames } from './free-names.js';
import { isNowhere, nearestIn } from './names.js';
import { listed, remedyWith } from './wording.js';

/** By convention, such a name comes from no library and is not imported. */
const PRIVATE = /^_[a-z]\w{2}/i;
/** A shorter name is often a library's or the runtime's. */
const MIN_WORDS = 3;
/** React's hooks and state setters, and what browsers and languages bring. */
const OF_THE_RUNTIME =
  /(Error|Exception|Warning)$|^getComputedStyle$|^(use|set|request|cancel|encode|decode)[A-Z]/;

type Explanation = Pick<Finding, 'message'> & { suggestion: string | null };

async function ofPrivate(
  name: string,
  paths: string[],
  spec: CheckedSpec,
  context: Context,
): Promise<Explanation | null> {
  const planned = context.ask(plannedOf)(spec);
  if (
    planned.documents.some((it) => isSaidToBeBrought(it, name)) ||
    (await planned.declares(name, { paths, isChanged: true }))
  )
    return null;
  const { files } = context.ask(codeOf);
  const holders = await files.search(wholeWord(name));
  // A base class, or another part of the class, may have it.
  const shared = new RegExp(`\\bprotected\\b.*\\b${name}\\b|\\bpartial class\\b`);
  const texts = await Promise.all((holders ?? []).map((path) => files.text(path)));
  if (!holders || texts.some((text) => text === undefined || shared.test(text))) return null;
  const where =
    holders.length > 0 ? `It is only in ${listed(holders, 3)}.` : 'No source file has it.';
  return {
    message: `The spec's code for ${listed(paths)} uses \`${name}\`, which is not defined there. ${where}`,
    suggestion: await nearestIn(name, paths, context),
  };
}

/** What any code of the plan imports is at worst a forgotten import, and no invention. */
function importsName(code: string, name: string): boolean {
  return code
    .split('\n')
    .some((line) => /^\s*(import|from|use) /.test(line) && wholeWord(name).test(line));
}

async function ofInvented(
  name: string,
  isCalled: boolean,
  paths: string[],
  spec: CheckedSpec,
  context: Context,
): Promise<Explanation | null> {
  if (partsOfName(name).length < MIN_WORDS || OF_THE_RUNTIME.test(name)) return null;
  const planned = context.ask(plannedOf)(spec);
  if (
    planned.mentions(name) ||
    planned.proposed.some(({ text }) => importsName(text, name)) ||
    !(await isNowhere(name, spec, context)) ||
    (await planned.declares(name))
  )
    return null;
  const message = `The spec's code uses \`${name}\`. No source file has that name, and no step defines or imports it.`;
  if (isCalled) return { message, suggestion: await nearestIn(name, paths, context) };
  // A type may be a library's, unless the repository has one of nearly that name.
  const near = oneWordOff(name, (await context.ask(codeOf).files.all())?.values() ?? []);
  return near === null ? null : { message, suggestion: nearestName(name, [near]) };
}

async function undefinedIn(
  proposal: Proposal,
  spec: CheckedSpec,
  context: Context,
): Promise<Finding[]> {
  const paths = proposal.scopes.flatMap(({ path }) => path ?? []);
  if (paths.length === 0) return [];
  const texts = await Promise.all(
    paths.flatMap((path) => [context.merged.text(path), context.base.text(path)]),
  );
  return flatMapAsync(freeNames(proposal), async ({ name, line, isCalled }) => {
    if (name.startsWith('__') || texts.some((text) => wholeWord(name).test(text ?? ''))) return [];
    const verdict = PRIVATE.test(name)
      ? await ofPrivate(name, paths, spec, context)
      : await ofInvented(name, isCalled, paths, spec, context);
    if (!verdict) return [];
    const remedy = remedyWith(verdict.suggestion, 'add a step that defines it');
    return [
      {
        at: placeIn(proposal.listing, line),
        subject: name,
        title: `\`${name}\` is not defined`,
        remedy,
        ...verdict,
      },
    ];
  });
}

export const nameUndefined: Rule = {
  name: 'NAME_UNDEFINED',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: "The spec's code uses a helper or type that nothing defines.",
    description:
      'Code for a known file uses a name that starts with `_` and is not in that file, calls a name of three or more words that is nowhere, or uses such a type that is one word off a real one. A name that the spec imports, defines or explains raises nothing.',
    wrong: 'const router = makeRouterWithSupervisor();',
    right: 'const router = makeRouter();',
  },
  check: eachSpec(async (spec, context) =>
    flatMapAsync(await context.ask(proposalsOf)(spec), (it) => undefinedIn(it, spec, context)),
  ),
};
