// The hook's check, in a thread of its own: a timer cannot fire in a thread that is busy.
import { parentPort, workerData } from 'node:worker_threads';
import { loadCommands } from '../load-commands.js';
import type { HookWork } from './advise.js';

const { work, grammarsDirectory } = workerData as { work: HookWork; grammarsDirectory: string };

// A rejection reaches the main thread as the worker's error.
void loadCommands().then(async ({ adviseOn }) => {
  parentPort?.postMessage(await adviseOn(work, grammarsDirectory));
});
