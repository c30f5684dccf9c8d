import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The top of the working tree that a path lies in, or would. It starts no process. */
export function topAbove(path: string): string | undefined {
  if (existsSync(join(path, '.git'))) return realpathSync(path);
  return dirname(path) === path ? undefined : topAbove(dirname(path));
}
