import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../core/errors.js';
import { type HookEvent, type HookWork, readEvent } from './event.js';

/** Below the 30 s that `init --agents` allows it. */
const DEADLINE_SECONDS = 20;

async function readStandardInput(): Promise<HookEvent | null> {
  const chunks: Buffer[] = [];
  for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  return readEvent(Buffer.concat(chunks).toString());
}

async function adviceFromWorker(work: HookWork, grammarsDirectory: string): Promise<string | null> {
  const worker = new Worker(join(import.meta.dirname, 'hook-worker.js'), {
    workerData: { work, grammarsDirectory },
  });
  const [advice] = (await once(worker, 'message')) as [string | null];
  return advice;
}

function deadline(): Promise<never> {
  return new Promise((_, reject) => {
    const error = new Error(`It took more than ${DEADLINE_SECONDS} s.`);
    setTimeout(reject, DEADLINE_SECONDS * 1000, error);
  });
}

function printLine(stream: NodeJS.WriteStream, line: string): Promise<unknown> {
  return new Promise((done) => stream.on('error', done).write(`${line}\n`, done));
}

/** Gives the reason, as one line. */
async function logFailure(error: unknown): Promise<string> {
  // The parser's message would quote the input.
  const message = error instanceof SyntaxError ? 'Standard input is not JSON.' : messageOf(error);
  const reason = message.replace(/[\s\p{Cc}]+/gu, ' ');
  await printLine(process.stderr, `pre-gauntlet hook: nothing was checked. ${reason}`);
  return reason;
}

async function respond(grammarsDirectory: string): Promise<void> {
  const tooLate = deadline();
  const event = await Promise.race([readStandardInput(), tooLate]);
  // Most edits are of code, and end before the checker is loaded.
  if (!event) return;
  const { answer, ...work } = event;
  const advice = await Promise.race([adviceFromWorker(work, grammarsDirectory), tooLate]).catch(
    // An agent does not see standard error, and would take silence for a pass.
    async (error: unknown) => `Pre-Gauntlet checked nothing. ${await logFailure(error)}`,
  );
  if (advice !== null) await printLine(process.stdout, JSON.stringify(answer(advice)));
}

/** `pre-gauntlet hook`. It exits with 0 whatever happens, since another code would stop the agent. */
export function runHook(grammarsDirectory: string): void {
  void respond(grammarsDirectory)
    .catch(logFailure)
    .finally(() => process.exit(0));
}
