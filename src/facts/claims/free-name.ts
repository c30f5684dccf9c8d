import type { CodeIndex } from '../../code/code-index.js';
import { nearestName, oneWordOff } from '../../code/nearest.js';
import { flatMapAsync } from '../../core/group.js';
import { partsOfName, wholeWord } from '../../core/words.js';
import { lineBringing } from '../../spec/search.js';
import { freeNames, moduleFinder } from '../code/free-names.js';
import { placeIn, proposalsOf } from '../code/proposals.js';
import { codeOf } from '../code/repository-code.js';
import { type Claim, type ClaimKind, type LookedUp, unknown } from './claim.js';
import { claimsOf } from './resolve.js';
import { lookUpWord, nearestIn, versionsOfFile } from './symbol.js';
import { declaredTypes } from './type.js';

/** By convention, such a name comes from no library and is not imported. */
const PRIVATE = /^_[a-z]\w{2}/i;
/** A shorter name is often a library's or the runtime's. */
const MIN_WORDS = 3;
/** React's hooks and state setters, and what browsers and languages bring. */
const OF_THE_RUNTIME =
  /(Error|Exception|Warning)$|^(getComputedStyle|isNaN|createImageBitmap)$|^(use|set|request|cancel|encode|decode)[A-Z]/;

/** A name that the spec's code for a file uses and does not bind. */
export interface FreeNameClaim extends Claim {
  isCalled: boolean;
  /** The first line of its block of code. */
  block: number;
  /** The files that the code may be for. */
  paths: string[];
  /** The module that has the name, among those that the code imports from. */
  moduleWithIt: () => Promise<string | undefined>;
}

export type FreeNameLack =
  | { kind: 'import'; module: string }
  /** `holders` are the other files that have it. */
  | { kind: 'private'; holders: string[] }
  | { kind: 'invented' };

async function lookUpPrivate(name: string, { files }: CodeIndex): Promise<LookedUp<FreeNameLack>> {
  const holders = await files.search(wholeWord(name));
  const shared = new RegExp(`\\bprotected\\b.*\\b${name}\\b|\\bpartial class\\b`);
  const texts = await Promise.all((holders ?? []).map((path) => files.text(path)));
  return !holders || texts.some((text) => text === undefined || shared.test(text))
    ? unknown('a base class, or another part of the class, may have it')
    : { is: 'absent', lack: { kind: 'private', holders } };
}

/** What any code of the plan imports is at worst a forgotten import, and no invention. */
function importsName(code: string, name: string): boolean {
  return code
    .split('\n')
    .some((line) => /^\s*(import|from|use) /.test(line) && wholeWord(name).test(line));
}

const FREE_NAME: ClaimKind<FreeNameClaim, FreeNameLack> = {
  noun: 'name',
  async lookUp({ name, paths, moduleWithIt }, setting) {
    const { context } = setting;
    const texts = await flatMapAsync(paths, (path) => versionsOfFile(path, context));
    if (texts.some((text) => wholeWord(name).test(text))) return { is: 'found' };
    const module = await moduleWithIt();
    if (module !== undefined) return { is: 'absent', lack: { kind: 'import', module } };
    if (PRIVATE.test(name)) return lookUpPrivate(name, context.ask(codeOf));
    if (name.startsWith('__') || partsOfName(name).length < MIN_WORDS || OF_THE_RUNTIME.test(name))
      return unknown("it may be a library's or the runtime's");
    const looked = await lookUpWord(name, setting);
    return looked.is === 'absent'
      ? { ...looked, lack: { kind: 'invented' } }
      : { ...looked, ifDeleted: undefined };
  },
  plannedBy({ name, paths }, { kind }, { effects }) {
    if (kind === 'invented') {
      const known =
        effects.mentions(name) ?? effects.proposes(({ text }) => importsName(text, name));
      return known ?? effects.declares(name);
    }
    const brought = effects.search((document) => lineBringing(document, name));
    return (
      brought ??
      (kind === 'private' ? effects.declares(name, { paths, isChanged: true }) : undefined)
    );
  },
  async assess({ name, paths, isCalled }, { kind }, { context }) {
    if (kind === 'import') return {};
    if (kind === 'private' || isCalled) return { near: await nearestIn(name, paths, context) };
    const like = oneWordOff(name, await context.ask(codeOf).files.derived(declaredTypes));
    return like === null
      ? unknown("no type here is like it, so it may be a library's")
      : { near: nearestName(name, [like]) };
  },
};

export const freeNamesInCode = claimsOf(FREE_NAME, async (spec, context) => {
  const proposals = await context.ask(proposalsOf)(spec);
  const moduleWith = moduleFinder(proposals, context);
  return proposals.flatMap((proposal) => {
    const [scope, another] = proposal.scopes;
    const paths = proposal.scopes.flatMap(({ path }) => path ?? []);
    return (paths.length > 0 ? freeNames(proposal) : []).map(({ name, line, isCalled }) => ({
      ...{ at: placeIn(proposal.listing, line), name, isCalled, paths },
      block: proposal.listing.line,
      moduleWithIt: async () => (scope && !another ? moduleWith(name, scope) : undefined),
    }));
  });
});
