import { existsSync, lstatSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import Module from 'node:module';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const OWNER_ONLY = 0o700;
const GROUP_AND_OTHERS = 0o077;

/** Not its parents: a home folder that does not exist is not ours to make. */
function makeFolder(path: string): void {
  try {
    if (!existsSync(path)) mkdirSync(path, OWNER_ONLY);
  } catch (error) {
    // Another hook may have been first.
    if (!existsSync(path)) throw error;
  }
}

function isPrivate(folder: string): boolean {
  const { uid, mode } = lstatSync(folder);
  // Windows has no such modes, and keeps a home folder private itself.
  return !process.getuid || (uid === process.getuid() && (mode & GROUP_AND_OTHERS) === 0);
}

/** Our folder in the user's cache. Undefined if it cannot be made, or if another user could get in. */
export function cacheFolder(): string | undefined {
  try {
    const { XDG_CACHE_HOME: chosen = '' } = process.env;
    const folder = join(isAbsolute(chosen) ? chosen : join(homedir(), '.cache'), 'pre-gauntlet');
    if (!isAbsolute(folder)) return undefined;
    makeFolder(dirname(folder));
    makeFolder(folder);
    return isPrivate(folder) ? folder : undefined;
  } catch {
    return undefined;
  }
}

/** Conversations that have ended, and the compiled code of earlier versions. It follows no link. */
export function removeOldFiles(folder: string): void {
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) removeOldFiles(path);
    else if (stats && stats.mtimeMs < Date.now() - KEPT_MS) rmSync(path, { force: true });
  }
}

type EnableCompileCache = (folder: string) => { directory?: string };

/** From Node 22, keeps the compiled form of the chunks that are loaded afterwards. False if it cannot. */
export function useCompileCache(): boolean {
  const { enableCompileCache } = Module as { enableCompileCache?: EnableCompileCache };
  // Node's own choice is the temporary folder, where another user could plant code.
  const folder = enableCompileCache && cacheFolder();
  return !!folder && enableCompileCache(join(folder, 'compiled')).directory !== undefined;
}
