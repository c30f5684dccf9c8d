import type { Settings } from '../config/settings.js';
import { isProse, isSourceCode } from '../core/file-kinds.js';
import { lazy } from '../core/once.js';
import { extensionOf, folderOf, foldersAbove } from '../core/paths.js';
import type { SpecDocument, Step } from '../spec/spec.js';
import {
  citesFile,
  createsFile,
  intentOf,
  isOnlyListed,
  isSketched,
  needsFile,
  writesInto,
} from '../spec/steps.js';
import { featureOf } from './feature.js';
import { locate, type Place, type Search } from './locate.js';
import { indexPaths, type PathIndex } from './path-index.js';
import type { Reference } from './reference.js';
import type { Snapshot } from './snapshot.js';
import { checkoutsOf, looksLikeFile, type Spelling, spellingOf } from './spelling.js';

/** Enough to show what a repository is written in. */
const MANY_FILES = 50;

export type Resolver = (
  document: SpecDocument,
  around: {
    siblings: SpecDocument[];
    /** Files that base deleted or renamed away since the spec was written. */
    formerPaths?: readonly string[];
    /** Files that base added since. */
    laterPaths?: readonly string[];
  },
) => Reference[];

interface Since {
  former: PathIndex;
  later: PathIndex;
}

/** Places a spec's steps among a snapshot's files, and drops those that are no path. */
export function createResolver(snapshot: Snapshot, settings: Settings): Resolver {
  const files = snapshot.index;
  return (document, { siblings, formerPaths, laterPaths }) => {
    const since = {
      former: indexPaths(new Set(formerPaths)),
      later: indexPaths(new Set(laterPaths)),
    };
    const feature = featureOf(document, siblings);
    const checkouts = lazy(() => checkoutsOf(document, files));
    const references: Reference[] = [];
    // Words that are no path do not count towards the limit, so each is looked up only once.
    const dropped = new Set<string>();
    for (const step of document.steps) {
      const key = `${step.form} ${step.action} ${step.expects} ${step.confidence} ${step.text}`;
      const search = { step, spec: document.path, files, feature, checkouts };
      const reference = dropped.has(key) ? null : resolve(search, since);
      if (!reference) dropped.add(key);
      else if (references.length < settings.max_matches) references.push(reference);
      else return cutShort(references);
    }
    return references;
  };
}

function cutShort(references: Reference[]): Reference[] {
  const last = references.at(-1);
  return last ? references.with(-1, { ...last, isLastFollowed: true }) : references;
}

function resolve(search: Search, since: Since): Reference | null {
  const { step, spec } = search;
  const spelling = spellingOf(step, spec);
  if (!spelling) return null;
  if (step.shape === 'folder') return resolveFolder(spelling, search);
  const place = locate(spelling, search);
  const gone = formerFile(spelling, place, { ...search, files: since.former });
  if (gone !== undefined) return placed(step, null, gone);
  switch (place.kind) {
    case 'file':
      return {
        ...placed(step, place.path, place.isGuess ? null : place.path),
        strategy: place.strategy,
      };
    case 'ambiguous': {
      if (step.form === 'command') return null;
      const targetPath = meantThen(spelling, search, since);
      return placed(
        step,
        targetPath !== null && search.files.exact(targetPath) ? targetPath : null,
        targetPath,
      );
    }
    case 'nowhere':
      if (step.shape === 'pattern') return resolvePattern(spelling, step);
      return step.shape === 'unsure'
        ? resolveFolder(spelling, search)
        : resolveAbsent(inCheckout({ ...spelling, path: place.path }, search), search);
  }
}

function placed(step: Step, path: string | null, targetPath: string | null): Reference {
  return { path, targetPath, absence: null, ...step };
}

function unplaced(step: Step): Reference {
  return placed(step, null, null);
}

/** A namesake that came after the spec cannot be what it means. */
function meantThen(spelling: Spelling, search: Search, { former, later }: Since): string | null {
  if (later.endingIn(spelling.path).length === 0) return null;
  const endingIn = (suffix: string): string[] => [
    ...search.files.endingIn(suffix).filter((path) => later.exact(path) === undefined),
    ...former.endingIn(suffix),
  ];
  const place = locate(spelling, { ...search, files: { ...search.files, endingIn } });
  return place.kind === 'file' && !place.isGuess ? place.path : null;
}

/** A file that is gone counts where no present one fits, or where only the gone one fits exactly. */
function formerFile(spelling: Spelling, present: Place, search: Search): string | undefined {
  const { path } = spelling;
  if (present.kind === 'nowhere') {
    const place = locate(spelling, search);
    return place.kind === 'file' && !place.isGuess ? place.path : undefined;
  }
  const isExact = present.kind === 'file' && present.path === path;
  return isExact || !path.includes('/') ? undefined : search.files.exact(path);
}

function isLocal(path: string, files: PathIndex): boolean {
  const [, first] = foldersAbove(path);
  return first === undefined || files.hasFolder(first.slice(0, -1));
}

function isForeign(path: string, files: PathIndex): boolean {
  const [first = ''] = path.split('/', 1);
  if (isProse(path)) return !files.hasRootFolder(first) && !/^(docs?|documentation)$/.test(first);
  if (files.size < MANY_FILES || files.hasFolder(folderOf(path).slice(0, -1))) return false;
  return isSourceCode(path) && !files.hasExtension(extensionOf(path));
}

/** In a folder that other paths show to be the author's checkout, a file to be changed is this repository's. */
function inCheckout(spelling: Spelling, { step, checkouts }: Search): Spelling {
  const { path, start } = spelling;
  if (start !== 'home' || !needsFile(step)) return spelling;
  const root = checkouts().find((it) => path.startsWith(it));
  return root === undefined ? spelling : { path: path.slice(root.length), start: 'anywhere' };
}

function resolvePattern({ start }: Spelling, step: Step): Reference | null {
  const isListed = step.form !== 'command' && start === 'anywhere' && /\/|^\*/.test(step.text);
  return isListed ? unplaced(step) : null;
}

/** Without its closing slash, a folder must exist or be made to be told from a pair of words. */
function resolveFolder({ path, start }: Spelling, { step, files }: Search): Reference | null {
  if (start !== 'anywhere') return null;
  const folder = { ...unplaced(step), shape: 'folder' as const };
  if (files.hasFolder(path)) return step.form === 'command' ? null : folder;
  const local = isLocal(path, files);
  const isMade = createsFile(step) || (writesInto(step) && !isOnlyListed(step) && local);
  if (step.shape === 'unsure' ? !isMade : step.form === 'command' && !isSketched(step)) {
    return null;
  }
  return {
    ...folder,
    absence: { path: `${path}/`, origin: null, isLocal: local, isForeign: false },
  };
}

function resolveAbsent(
  { path, start }: Spelling,
  { step, files, feature }: Search,
): Reference | null {
  const { form } = step;
  if (form === 'command' || form === 'permalink' || start === 'home') return null;
  const isBare = !path.includes('/');
  const isOrdered =
    !isBare &&
    (createsFile(step) || (needsFile(step) && /\.[a-z]{1,4}$/.test(path) && isLocal(path, files)));
  if (!isOrdered && !looksLikeFile(path, files)) return null;
  // A route such as `/stats/card.png`, or an import such as `../ui/cart.js`.
  const mayBeRoute = intentOf(step) === 'mention' && !(form === 'link' && isProse(path));
  if (start === 'rooted' && (isBare || !isLocal(path, files) || mayBeRoute)) return null;
  if (start === 'spec' && form !== 'link') return null;
  const origin = feature.originOf(path, step);
  if (isBare && origin !== 'create' && intentOf(step) === 'mention' && !citesFile(step))
    return null;
  const isPlanned = intentOf(step) !== 'mention' || origin === 'create';
  return {
    ...placed(step, null, isPlanned && !isBare ? path : null),
    absence: { path, origin, isLocal: isLocal(path, files), isForeign: isForeign(path, files) },
  };
}
