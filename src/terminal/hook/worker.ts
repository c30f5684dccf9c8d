// The hook's check, in a thread of its own: a timer cannot fire in a thread that is busy.
import { parentPort, workerData } from 'node:worker_threads';
import { useCompileCache } from '../cache.js';
import type { HookWork } from './advise.js';

const { work, grammarsDirectory } = workerData as { work: HookWork; grammarsDirectory: string };

useCompileCache();

// A rejection reaches the main thread as the worker's error.
void import('../commands.js').then(async ({ adviseOn }) => {
  parentPort?.postMessage(await adviseOn(work, grammarsDirectory));
});
