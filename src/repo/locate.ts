import { isManifest, isSourceCode } from '../core/file-kinds.js';
import { fileNameOf, folderOf, foldersAbove, isFeatureDocument } from '../core/paths.js';
import { changeOf } from '../spec/openspec/paths.js';
import type { Step } from '../spec/spec.js';
import {
  createsFile,
  intentOf,
  isOnlyListed,
  isSketched,
  needsFile,
  writesInto,
} from '../spec/steps.js';
import type { Feature } from './feature.js';
import type { PathIndex } from './path-index.js';
import { isDataFile, type Spelling } from './spelling.js';

/** Files that many folders have, but that mean the root's when named alone. */
const OF_THE_ROOT =
  /^(\.|(README|CHANGELOG|CONTRIBUTING|LICEN[SC]E|AGENTS|CLAUDE|GEMINI)\b|(Make|Docker|[Jj]ust)file$|tsconfig\.json$)/;

export type Place =
  /** A guess is listed, but nothing is concluded from it. */
  | { kind: 'file'; path: string; isGuess: boolean }
  | { kind: 'ambiguous' }
  /** `path` is the fullest spelling. */
  | { kind: 'nowhere'; path: string };

export interface Search {
  step: Step;
  spec: string;
  files: PathIndex;
  feature: Feature;
  checkouts: () => string[];
}

const AMBIGUOUS: Place = { kind: 'ambiguous' };

function at(path: string | undefined, isGuess = false): Place | undefined {
  return path === undefined ? undefined : { kind: 'file', path, isGuess };
}

/** Gives no place if it has nothing to say, and the next one is asked. */
type Strategy = [name: string, find: (path: string, search: Search) => Place | undefined];

const EXACT: Strategy = ['its exact path', (path, { files }) => at(files.exact(path))];
const SPELT_OUT: Strategy = ['a fuller spelling in the feature', byLongerSpelling];
const BY_SUFFIX: Strategy = ['the end of its path', bySuffix];
const WITHOUT_PREFIX: Strategy = ['its path without the first folder', withoutPrefix];

/** For each way in which a name can start, the strategies in the order in which they are tried. */
const STRATEGIES: Record<Spelling['start'] | 'permalink' | 'bare', Strategy[]> = {
  permalink: [['the path of its address', (path, { files }) => at(files.exact(path), true)]],
  rooted: [
    EXACT,
    WITHOUT_PREFIX,
    [
      "its path from a router's root",
      (path, search) =>
        isSourceCode(path) && path.includes('/') ? bySuffix(path, search) : undefined,
    ],
  ],
  home: [
    [
      'its path in the project',
      (path, { files }) => at(firstExisting(tailsOf(path).slice(0, -1), files)),
    ],
  ],
  spec: [EXACT, ['its path from the root', byLinkText]],
  anywhere: [
    EXACT,
    ['its path as written', (_, { step, files }) => at(files.exact(step.text))],
    ['its path from a folder above the spec', fromPackage],
    SPELT_OUT,
    BY_SUFFIX,
    ['the last part of a dotted folder', byDottedFolder],
    ['its path in a workspace package', inPackage],
    WITHOUT_PREFIX,
    ['the end of its branch in a tree', byLeaf],
  ],
  bare: [
    ["its name, among the feature's documents", ownDocument],
    ['its name, beside the spec or at the root', nearby],
    SPELT_OUT,
    ['its name alone', byName],
  ],
};

/** The file that a name means, and the strategy that said so. */
export function locate({ path, start }: Spelling, search: Search): Place & { strategy?: string } {
  const kind = start === 'anywhere' && !path.includes('/') ? 'bare' : start;
  for (const [strategy, find] of STRATEGIES[
    search.step.form === 'permalink' ? 'permalink' : kind
  ]) {
    const place = find(path, search);
    if (place) return { ...place, strategy };
  }
  return { kind: 'nowhere', path };
}

/** `a/b/c` gives `b/c` and `c`. */
function tailsOf(path: string): string[] {
  return foldersAbove(path)
    .slice(1)
    .map((folder) => path.slice(folder.length));
}

function firstExisting(paths: string[], files: PathIndex): string | undefined {
  return paths.map((path) => files.exact(path)).find((path) => path !== undefined);
}

/** Authors often write a link from the root, or as it will stand in another document. */
function byLinkText(_: string, { step, files }: Search): Place | undefined {
  const target = step.text.replace(/^[./]*\//, '');
  return at(files.exact(target)) ?? (files.endingIn(target).length > 0 ? AMBIGUOUS : undefined);
}

/** Without an extension, `read/write` is no file unless it is found by here. */
function fromPackage(path: string, { step, spec, files }: Search): Place | undefined {
  const paths = foldersAbove(spec).map((folder) => folder + path);
  const otherwise = step.shape === 'unsure' ? ({ kind: 'nowhere', path } as const) : undefined;
  return at(firstExisting(paths.reverse(), files)) ?? otherwise;
}

/** An OpenSpec change keeps its `spec.md` in a folder of its own. */
function ownDocument(name: string, { spec, files }: Search): Place | undefined {
  const change = changeOf(spec);
  if (change === null || !isFeatureDocument(name) || fileNameOf(spec) === name) return undefined;
  const [own, another] = files.endingIn(name).filter((path) => path.startsWith(change));
  return another === undefined ? at(own) : AMBIGUOUS;
}

function nearby(name: string, search: Search): Place | undefined {
  const { step, spec, files } = search;
  const atRoot = files.exact(name);
  const isFromRoot = step.text.startsWith('./') || isOnlyListed(step);
  const beside = files.exact(folderOf(spec) + name);
  if (isFromRoot && atRoot !== undefined && beside === undefined) return at(atRoot);
  if (createsFile(step)) return undefined;
  const rootFirst = atRoot !== undefined && (isManifest(name) || OF_THE_ROOT.test(name));
  if (beside !== undefined && !(rootFirst && intentOf(step) !== 'mention')) return at(beside);
  if (!rootFirst) return undefined;
  const spelled = byLongerSpelling(name, search);
  return spelled?.kind === 'file' ? { ...spelled, isGuess: true } : at(atRoot);
}

function byName(name: string, search: Search): Place | undefined {
  const { step, files, feature } = search;
  const atRoot = files.exact(name);
  // "The tool creates `config.yml`" speaks of its users' files.
  if (createsFile(step) || (isSketched(step) && isDataFile(name))) return at(atRoot, true);
  const isNew = atRoot === undefined && feature.originOf(name, step) === 'create';
  return isNew ? undefined : bySuffix(name, search);
}

/** A fuller path elsewhere in the spec, or else in a sibling, says which file a short one means. */
function byLongerSpelling(path: string, { step, files, feature }: Search): Place | undefined {
  for (const spellings of feature.longerSpellings(path)) {
    const existing = new Set(spellings.flatMap((spelling) => onlyMatch(spelling, files) ?? []));
    const planned = spellings.filter(
      (it) => files.endingIn(it).length === 0 && feature.originOf(it, step) === 'create',
    );
    const [longest] = planned.sort((one, other) => other.length - one.length);
    if (longest !== undefined && (existing.size === 0 || createsFile(step))) {
      const isOne = planned.every((it) => longest.endsWith(it));
      return isOne ? { kind: 'nowhere', path: longest } : AMBIGUOUS;
    }
    if (existing.size === 0) continue;
    const isGuess = longest !== undefined || (createsFile(step) && step.mood !== 'done');
    return existing.size === 1 ? at([...existing][0], isGuess) : AMBIGUOUS;
  }
  return undefined;
}

function onlyMatch(path: string, files: PathIndex): string | undefined {
  const exact = files.exact(path);
  if (exact !== undefined) return exact;
  const matches = files.endingIn(path);
  return matches.length === 1 ? matches[0] : undefined;
}

function bySuffix(path: string, { step, spec, files }: Search): Place | undefined {
  const [match, another] = files.endingIn(path);
  if (another !== undefined) return createsFile(step) ? undefined : AMBIGUOUS;
  if (match === undefined) return undefined;
  if (isOfAnotherFeature(match, path, spec)) return AMBIGUOUS;
  return at(match, createsFile(step) && step.mood !== 'done');
}

/** `tasks.md` in `specs/002/plan.md` does not mean `specs/001/tasks.md`. */
function isOfAnotherFeature(match: string, path: string, spec: string): boolean {
  const features = folderOf(folderOf(spec).slice(0, -1));
  const matchFolder = match.slice(0, -path.length);
  return (
    isFeatureDocument(spec) &&
    features !== '' &&
    matchFolder.startsWith(features) &&
    !/^\d/.test(path)
  );
}

/** .NET names a folder `Shop.Api`, and its authors `Api`. */
function byDottedFolder(path: string, { step, files }: Search): Place | undefined {
  const [match, another] = files.endingIn(fileNameOf(path)).filter((it) => it.endsWith(`.${path}`));
  return another === undefined ? at(match, createsFile(step)) : AMBIGUOUS;
}

/** `@shop/web/src/cart.ts` lies in the folder of that package, whatever its name. */
function inPackage(path: string, search: Search): Place | undefined {
  if (!search.step.text.startsWith('@')) return undefined;
  const [withName = '', within = ''] = tailsOf(path);
  // An alias such as `@shop/core/cart.ts` mostly leaves out the package's `src/`.
  const inSource = withName.replace('/', '/src/');
  const place = bySuffix(within.includes('/') ? within : inSource, search);
  return (
    bySuffix(withName.includes('/') ? withName : path, search) ??
    (place?.kind === 'file' ? { ...place, isGuess: true } : place)
  );
}

/** `myrepo/docs/a.md`: the first folder is the checkout's own name. */
function withoutPrefix(path: string, { step, files }: Search): Place | undefined {
  const [rest] = tailsOf(path);
  const match = rest === undefined ? undefined : files.exact(rest);
  const prefix = path.slice(0, path.indexOf('/'));
  if (match === undefined || step.shape === 'unsure' || files.hasRootFolder(prefix))
    return undefined;
  const isNew = createsFile(step);
  if (match.includes('/')) return at(match, isNew || files.hasFolder(prefix));
  const isRootFile = intentOf(step) === 'mention' || isManifest(match) || OF_THE_ROOT.test(match);
  return isRootFile && !isNew && step.form !== 'command' ? at(match, true) : undefined;
}

/** A branch of a tree can be drawn in the wrong place. That says nothing of a leaf that may be new. */
function byLeaf(path: string, search: Search): Place | undefined {
  const { step } = search;
  if (step.form !== 'tree' || createsFile(step)) return undefined;
  const mayBeNew = isSketched(step) || writesInto(step);
  for (const tail of tailsOf(path).slice(0, mayBeNew ? -1 : undefined)) {
    const place = bySuffix(tail, search);
    if (place) return place.kind === 'file' ? { ...place, isGuess: true } : place;
    // The tree's own folder is here, so a file in another folder is not the one that it changes.
    const folder = folderOf(tail).slice(0, -1);
    if (needsFile(step) && folder.includes('/') && search.files.hasFolder(folder))
      return { kind: 'nowhere', path: tail };
  }
  return undefined;
}
