// The hook's check, in a thread of its own: a timer cannot fire in a thread that is busy.
import { parentPort, workerData } from 'node:worker_threads';
import type { HookWork } from './event.js';

const { work, grammarsDirectory } = workerData as { work: HookWork; grammarsDirectory: string };

// A rejection reaches the main thread as the worker's error.
void import('../commands.js').then(async ({ adviseOn }) => {
  parentPort?.postMessage(await adviseOn(work, grammarsDirectory));
});
