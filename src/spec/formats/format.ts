import { posix } from 'node:path';
import { folderOf } from '../../core/paths.js';
import type { DocType } from '../../config/settings.js';

/** Where one way of writing specs keeps them. Globs match in any letter case. */
export interface Format {
  /** Its specs; `!` excludes. */
  specs: string[];
  /** They are taken as guesses, and so cannot block until the settings name them. */
  onlyWarns?: true;
  /** A package of a monorepo may have its own copy of the layout. */
  nests?: true;
  /** Paths that often hold its specs, and as often something else. */
  guesses?: string[];
  /** Those of its documents that are not `tech`. */
  docTypes?: Partial<Record<DocType, string[]>>;
  /** Where finished specs are moved. */
  archive?: string[];
  /** Each spec is a piece of work with progress of its own, as a story of an epic is. */
  standsAlone?: true;
  /** Gives the test for the other documents of a spec's feature. It sees every path, so is cheap. */
  siblingTest?(spec: string): (path: string) => boolean;
}

export function lowerCaseName(path: string): string {
  return posix.basename(path).toLowerCase();
}

/** For formats that give each feature a folder. */
export function inSameFolder(spec: string): (path: string) => boolean {
  const folder = folderOf(spec);
  return (path) => path.startsWith(folder) && !path.includes('/', folder.length);
}
