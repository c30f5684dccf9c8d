import { isManifest } from '../../core/file-kinds.js';
import { lineageOf } from '../../core/paths.js';
import type { Snapshot } from '../../repo/snapshot.js';
import type { Listing, NameClaim } from '../../spec/listing.js';
import { isMeant } from '../../spec/steps.js';
import type { Context } from '../context.js';
import type { CheckedSpec } from '../specs/checked.js';
import { progressOf } from '../work/progress.js';

/** Once the work is done, the compiler has had its say, and the plan is a record. */
export function isProposed(spec: CheckedSpec, context: Context): boolean {
  return context.ask(progressOf)(spec).state === 'proposed';
}

/** In a monorepo, a new `src/a/b.ts` may be meant from the root of the one package that has `src/a/`. */
function newPath(name: string, { entries, index }: Snapshot): string | null {
  const folder = lineageOf(name)
    .slice(0, -1)
    .findLast((it) => index.hasFolder(it));
  if (folder === undefined) return null;
  if (index.hasRootFolder(folder)) return name;
  const roots = entries.keys().flatMap((path) => {
    const at = path.indexOf(`/${folder}/`);
    return at < 0 ? [] : path.slice(0, at + 1);
  });
  return new Set(roots).size === 1 ? `${roots[0] ?? ''}${name}` : null;
}

function pathOf(name: string, { references }: CheckedSpec, merged: Snapshot): string | null {
  const own = references.find(({ text }) => text === name);
  if (own?.path && own.targetPath) return own.path;
  if (name.includes('/') && merged.index.endingIn(name).length === 0) return newPath(name, merged);
  const spelt = references.flatMap(({ targetPath }) =>
    targetPath?.endsWith(`/${name}`) ? targetPath : [],
  );
  const [only = name, other] = new Set(
    spelt.length > 0 ? spelt : own?.targetPath ? [own.targetPath] : merged.index.endingIn(name),
  );
  if (other !== undefined) return null;
  return merged.entries.has(only) ? only : newPath(only, merged);
}

/** A new `helpers/a.ts` may lie in `test/helpers/`, or just where it says. Only a package's root settles that. */
function readingsOf(name: string, path: string, { entries, index }: Snapshot): string[] {
  const root = name.includes('/') && path.endsWith(`/${name}`) ? path.slice(0, -name.length) : '';
  const isSettled = root === '' || entries.has(path) || index.filesIn(root).some(isManifest);
  // The root may have a file of a name that the spec also spells out in a folder.
  return isSettled && !entries.has(name) ? [path] : [path, name];
}

/** The paths that these names mean, those still to be created too. None if one cannot be placed. */
export function pathsOf(
  names: readonly string[],
  spec: CheckedSpec,
  { merged }: Context,
): string[] {
  const paths = names.flatMap((name) => {
    const path = pathOf(name, spec, merged);
    return path === null ? [null] : readingsOf(name, path, merged);
  });
  return paths.includes(null) ? [] : [...new Set(paths.flatMap((path) => path ?? []))];
}

/** The spec's listings of these roles that are still to be acted on. */
export function openListings(
  spec: CheckedSpec,
  context: Context,
  ...roles: Listing['role'][]
): Listing[] {
  const listings = spec.document.listings.filter((it) => roles.includes(it.role) && isMeant(it));
  return listings.length > 0 && isProposed(spec, context) ? listings : [];
}

export function openClaims(
  spec: CheckedSpec,
  context: Context,
  says: NameClaim['says'],
): NameClaim[] {
  const claims = spec.document.nameClaims().filter((it) => it.says === says && isMeant(it));
  return claims.length > 0 && isProposed(spec, context) ? claims : [];
}
