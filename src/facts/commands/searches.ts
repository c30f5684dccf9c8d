import { posix } from 'node:path';
import { isUnder } from '../../core/paths.js';
import { isLiteral } from '../../spec/commands/arguments.js';
import { mayFind, type Search, searchOf, surelyFinds } from '../../spec/commands/grep.js';
import type { Listing } from '../../spec/listing.js';
import type { Command } from '../../spec/spec.js';
import { openListings, pathsOf } from '../code/open-code.js';
import type { Context } from '../context.js';
import type { CheckedSpec } from '../specs/checked.js';
import { openChecks } from './to-be-run.js';

export interface PlacedSearch {
  at: Command;
  search: Search;
  /** From the root, as far as the spec says where the command runs. */
  paths: string[];
}

/** The spec's searches that must find something, or must not. */
export async function searchesThatMust(
  must: Command['must'],
  spec: CheckedSpec,
  context: Context,
): Promise<PlacedSearch[]> {
  return (await openChecks(spec, context)).flatMap((at) => {
    const search = at.must === must ? searchOf(at.words) : null;
    if (!search?.alternatives || !search.paths.every(isLiteral)) return [];
    return { at, search, paths: search.paths.map((it) => posix.join(...at.folders, it, '.')) };
  });
}

/** A line of proposed code that a later check forbids. */
export interface ForbiddenLine {
  path: string;
  line: number;
}

async function forbiddenIn(
  { text, line }: Listing,
  path: string,
  search: Search,
  { merged }: Context,
): Promise<ForbiddenLine | undefined> {
  const lines = text.split('\n');
  const offset = lines.findIndex((it) => surelyFinds(search, it));
  if (offset < 0) return undefined;
  // Code that is there today may be shown to say what goes.
  const today = (await merged.text(path)) ?? '';
  const isQuoted = lines.some(
    (it) => mayFind(search, it) && today.includes(it.replace(/\s(\/\/|#).*/, '').trim()),
  );
  return isQuoted ? undefined : { path, line: line + offset };
}

/** Looks at the last code proposed for each searched file, unless a step changes the file before the search. */
export async function lineForbiddenBy(
  { at, search, paths }: PlacedSearch,
  spec: CheckedSpec,
  context: Context,
): Promise<ForbiddenLine | undefined> {
  const earlier = openListings(spec, context, 'proposed').filter(({ line }) => line < at.line);
  const suspects = earlier.filter(
    ({ files, text }) => files.length === 1 && surelyFinds(search, text),
  );
  const found = await Promise.all(
    suspects.map(async (listing) => {
      const [path] = pathsOf(listing.files, spec, context);
      if (path === undefined || !paths.some((it) => isUnder(it, path))) return undefined;
      const isBetween = ({ line }: { line: number }): boolean =>
        listing.endLine < line && line < at.line;
      const isRevised =
        earlier.some((it) => isBetween(it) && it.files.includes(listing.files[0] ?? '')) ||
        spec.references.some(
          (it) => isBetween(it) && it.targetPath === path && it.action !== 'read',
        );
      return isRevised ? undefined : forbiddenIn(listing, path, search, context);
    }),
  );
  return found.find(Boolean);
}
