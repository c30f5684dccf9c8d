import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { HookWork, Outcome } from './advise.js';

export async function checkInWorker(
  work: HookWork,
  grammarsDirectory: string,
): Promise<Outcome | null> {
  const worker = new Worker(join(import.meta.dirname, 'hook-worker.js'), {
    workerData: { work, grammarsDirectory },
  });
  const [outcome] = (await once(worker, 'message')) as [Outcome | null];
  return outcome;
}
