import { isProse } from '../core/file-kinds.js';
import type { PathIndex } from './path-index-type.js';
import { folderOf, isProgram } from '../core/paths.js';
import type { Reference } from './reference.js';
import type { Snapshot } from '../core/ports/repository.js';
import type { Settings } from '../config/settings.js';
import type { Claim, SpecDocument } from '../spec/spec.js';
import { featureOf, needsFile } from './feature.js';
import { locate, type Place, type Search } from './locate.js';
import { extensionOf, foldersAbove, indexPaths } from './path-index.js';
import { looksLikeFile, type Spelling, spellingOf } from './spelling.js';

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

/** Places a spec's claims among a snapshot's files, and drops those that are no path. */
export function createResolver(snapshot: Snapshot, settings: Settings): Resolver {
  const files = snapshot.index;
  return (document, { siblings, formerPaths, laterPaths }) => {
    const since = {
      former: indexPaths(new Set(formerPaths)),
      later: indexPaths(new Set(laterPaths)),
    };
    const feature = featureOf(document, siblings);
    const references: Reference[] = [];
    // Words that are no path do not count towards the limit, so each is looked up only once.
    const dropped = new Set<string>();
    for (const claim of document.claims) {
      const key = `${claim.form} ${claim.stance} ${claim.text}`;
      const search = { claim, spec: document.path, files, feature };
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
  const { claim, spec } = search;
  const spelling = spellingOf(claim, spec);
  if (!spelling) return null;
  if (claim.shape === 'folder') return resolveFolder(spelling, search);
  const place = locate(spelling, search);
  const gone = formerFile(spelling, place, { ...search, files: since.former });
  if (gone !== undefined) return placed(claim, null, gone);
  switch (place.kind) {
    case 'file':
      return placed(claim, place.path, place.isGuess ? null : place.path);
    case 'ambiguous': {
      if (claim.form === 'command') return null;
      const meant = meantThen(spelling, search, since);
      return placed(claim, meant !== null && search.files.exact(meant) ? meant : null, meant);
    }
    case 'nowhere':
      if (claim.shape === 'pattern') return resolvePattern(spelling, claim);
      return claim.shape === 'unsure'
        ? resolveFolder(spelling, search)
        : resolveAbsent({ ...spelling, path: place.path }, search);
  }
}

function placed(claim: Claim, path: string | null, meant: string | null): Reference {
  return { path, meant, absence: null, ...claim };
}

function unplaced(claim: Claim): Reference {
  return placed(claim, null, null);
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

function isAlien(path: string, files: PathIndex): boolean {
  const [first = ''] = path.split('/', 1);
  if (isProse(path)) return !files.hasRootFolder(first) && !/^(docs?|documentation)$/.test(first);
  if (files.size < MANY_FILES || files.hasFolder(folderOf(path).slice(0, -1))) return false;
  return isProgram(path) && !files.hasExtension(extensionOf(path));
}

function resolvePattern({ start }: Spelling, claim: Claim): Reference | null {
  const isListed = claim.form !== 'command' && start === 'anywhere' && /\/|^\*/.test(claim.text);
  return isListed ? unplaced(claim) : null;
}

/** Without its closing slash, a folder must exist or be made to be told from a pair of words. */
function resolveFolder({ path, start }: Spelling, { claim, files }: Search): Reference | null {
  if (start !== 'anywhere') return null;
  const folder = { ...unplaced(claim), shape: 'folder' as const };
  if (files.hasFolder(path)) return claim.form === 'command' ? null : folder;
  const local = isLocal(path, files);
  const isMade = claim.stance === 'create' || (claim.stance === 'touch' && local);
  if (claim.shape === 'unsure' ? !isMade : claim.form === 'command' && claim.stance !== 'sketch') {
    return null;
  }
  return { ...folder, absence: { path: `${path}/`, origin: null, isLocal: local, isAlien: false } };
}

function resolveAbsent(
  { path, start }: Spelling,
  { claim, files, feature }: Search,
): Reference | null {
  const { stance, form } = claim;
  if (form === 'command' || form === 'permalink' || start === 'home') return null;
  const isBare = !path.includes('/');
  const isOrdered =
    !isBare &&
    (stance === 'create' ||
      (needsFile(stance) && /\.[a-z]{1,4}$/.test(path) && isLocal(path, files)));
  if (!isOrdered && !looksLikeFile(path, files)) return null;
  // A route such as `/stats/card.png`, or an import such as `../ui/cart.js`.
  if (start === 'rooted' && (isBare || !isLocal(path, files) || claim.intent === 'mention'))
    return null;
  if (start === 'spec' && form !== 'link') return null;
  const origin = feature.originOf(path, claim);
  if (isBare && origin !== 'create' && claim.intent === 'mention' && stance !== 'cite') return null;
  const isPlanned = claim.intent !== 'mention' || origin === 'create';
  return {
    ...placed(claim, null, isPlanned && !isBare ? path : null),
    intent: stance === 'touch' || stance === 'list' ? 'create' : claim.intent,
    absence: { path, origin, isLocal: isLocal(path, files), isAlien: isAlien(path, files) },
  };
}
