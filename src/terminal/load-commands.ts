import { setFlagsFromString } from 'node:v8';
import { useCompileCache } from './cache.js';

/** Loads the bundle's largest chunk. */
export function loadCommands(): Promise<typeof import('./commands.js')> {
  // Node caches a file before it runs, when V8 has put off compiling nearly every function.
  // The chunk's first act, in lazy-compiling.ts, is to undo this.
  if (useCompileCache()) setFlagsFromString('--no-lazy');
  return import('./commands.js');
}
