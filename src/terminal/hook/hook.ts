import { once } from 'node:events';
import { messageOf } from '../../core/errors.js';
import type { HookWork, Outcome } from './advise.js';
import { answerTo } from './answer.js';
import { type HookEvent, readEvent } from './event.js';
import { isPlanFile } from './plans.js';
import { openTurn, type Turn } from './turn.js';

/** Below the 30 s that the agent allows it. */
const DEADLINE_SECONDS = 20;

async function readStandardInput(): Promise<HookEvent | null> {
  const chunks: Buffer[] = [];
  // Quicker to start than `for await`.
  await once(
    process.stdin.on('data', (chunk: Buffer) => chunks.push(chunk)),
    'end',
  );
  return readEvent(Buffer.concat(chunks).toString());
}

/** Notes what the event says of the turn, and gives what is to be checked. */
async function workFor(event: HookEvent, turn: Turn): Promise<HookWork> {
  const { folder } = event;
  switch (event.moment) {
    case 'before command':
      await turn.noteCommand();
      return { folder, edited: [] };
    case 'after edit': {
      const { possibleSpecs } = await import('./possible-specs.js');
      const specs = possibleSpecs(event.edited.filter((file) => !isPlanFile(file)));
      // Not a plan of the agent's own: by the end of the turn it may be carried out.
      turn.noteEdits(specs);
      return { folder, edited: [...specs, ...event.edited.filter(isPlanFile)] };
    }
    case 'end of turn':
      return { folder, edited: await turn.written(), plan: event.plan };
    default:
      return { folder, edited: [], plan: event.plan };
  }
}

async function check(work: HookWork, grammarsDirectory: string): Promise<Outcome | null> {
  // Most events end here, before the checker is loaded.
  if (work.edited.length === 0 && !work.plan) return null;
  const { checkInWorker } = await import('./in-worker.js');
  return checkInWorker(work, grammarsDirectory);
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

/** Neither the agent nor the person sees standard error, and both would take silence for a pass. */
async function reportFailure(error: unknown): Promise<Outcome> {
  // The parser's message would quote the input.
  const message = error instanceof SyntaxError ? 'Standard input is not JSON.' : messageOf(error);
  const reason = message.replace(/[\s\p{Cc}]+/gu, ' ');
  await printLine(process.stderr, `pre-gauntlet hook: nothing was checked. ${reason}`);
  const context = `Pre-Gauntlet checked nothing. ${reason}`;
  return { context, notice: context };
}

async function respond(grammarsDirectory: string): Promise<void> {
  const tooLate = deadline();
  const event = await Promise.race([readStandardInput(), tooLate]);
  if (!event) return;
  const turn = openTurn(event);
  const checked = workFor(event, turn).then((work) => check(work, grammarsDirectory));
  const outcome = await Promise.race([checked, tooLate]).catch(reportFailure);
  if (event.moment === 'before command') return;
  const reply = outcome ? (await import('./hold.js')).replyTo(event, outcome) : {};
  if (!reply) return;
  if (event.moment === 'end of turn' && !('reason' in reply)) turn.finish();
  for (const line of answerTo(event, reply)) await printLine(process.stdout, JSON.stringify(line));
}

/** `pre-gauntlet hook`. It exits with 0 whatever happens, since another code would stop the agent. */
export async function runHook(grammarsDirectory: string): Promise<never> {
  await respond(grammarsDirectory).catch(reportFailure);
  process.exit(0);
}
