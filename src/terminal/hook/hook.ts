import { messageOf } from '../../core/errors.js';
import { readEvent } from './event.js';

/** Below the 30 s that `init --agents` allows it. */
const DEADLINE_SECONDS = 20;

async function answer(grammarsDirectory: string): Promise<string> {
  const chunks: Buffer[] = [];
  for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  const event = readEvent(Buffer.concat(chunks).toString());
  if (!event) return '';
  // Most edits are of code, and end before the checker is loaded.
  const { adviseOn } = await import('../commands.js');
  const advice = await adviseOn(event, grammarsDirectory);
  return advice === null ? '' : `${JSON.stringify(event.answer(advice))}\n`;
}

function finish(stream: 'stdout' | 'stderr', text: string): void {
  if (text === '') process.exit(0);
  const exit = (): never => process.exit(0);
  process[stream].on('error', exit).write(text, exit);
}

function giveUp(reason: string): void {
  finish(
    'stderr',
    `pre-gauntlet hook: nothing was checked. ${reason.replace(/[\s\p{Cc}]+/gu, ' ')}\n`,
  );
}

/** `pre-gauntlet hook`. It exits with 0 whatever happens, since another code would stop the agent. */
export function runHook(grammarsDirectory: string): void {
  setTimeout(giveUp, DEADLINE_SECONDS * 1000, `It took more than ${DEADLINE_SECONDS} s.`);
  answer(grammarsDirectory).then(
    (json) => {
      finish('stdout', json);
    },
    (error: unknown) => {
      // The parser's message would quote the input.
      giveUp(error instanceof SyntaxError ? 'Standard input is not JSON.' : messageOf(error));
    },
  );
}
