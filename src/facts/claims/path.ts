import { posix } from 'node:path';
import { lineageOf } from '../../core/paths.js';
import { indexPaths, type PathIndex } from '../../repo/path-index.js';
import { likeliestPath } from '../../repo/suggestions.js';
import { mayBeCheckoutName } from '../commands/checkout.js';
import type { Context } from '../context.js';
import type { Claim, ClaimKind } from './claim.js';

export interface PathClaim extends Claim {
  kind: 'file' | 'folder';
  /** It is known to start in this repository. */
  isLocal?: boolean;
  /** A command is given it. */
  isArgument?: boolean;
  /** It may as well be one that an earlier task deletes. */
  mayBeDeleted?: boolean;
}

function foldersOf({ merged }: Context): PathIndex {
  return indexPaths(new Set(merged.entries.keys().flatMap((path) => lineageOf(path).slice(0, -1))));
}

/** Where a command runs is often unsaid, so such a path may start in any folder. Its lack is the plain path. */
export const PATH: ClaimKind<PathClaim, string> = {
  noun: 'path',
  async lookUp({ name, kind, mayBeDeleted }, { context }) {
    const { merged, base } = context;
    const path = posix.join(name, '.');
    const [file, another] = merged.index.endingIn(path);
    if (file !== undefined && another === undefined)
      return { is: 'found', path: file, ifDeleted: mayBeDeleted ? undefined : path };
    const isThere =
      path === '.' ||
      [merged, base].some(
        ({ index }) => index.hasFolder(path) || index.endingIn(path).length > 0,
      ) ||
      // Test runners take part of a path as a filter.
      (kind === 'file' && merged.entries.keys().some((it) => it.includes(path))) ||
      (kind === 'folder' && (await mayBeCheckoutName(path, context)));
    return isThere
      ? { is: 'found' }
      : { is: 'absent', lack: path, paths: [kind === 'file' ? path : `${path}/`] };
  },
  plannedBy: ({ kind }, path, { effects }) =>
    effects.writes(path) ??
    effects.writes(`${path}/`) ??
    (kind === 'file'
      ? effects.rows('file').find(({ name }) => name.includes(path))?.by
      : undefined),
  needsAtOnce: ({ kind, isArgument }, path) => (kind === 'file' && isArgument ? [path] : []),
  assess({ name, kind, isLocal }, path, { context }) {
    const near = likeliestPath(
      path,
      kind === 'file' ? context.merged.index : context.ask(foldersOf),
    );
    // That a folder such as `src` is here does not show that the command runs here.
    return {
      paths: isLocal ? [path] : [],
      near: near && (name.startsWith('./') ? `./${near}` : near),
    };
  },
};
