import type { Redact } from '../core/redaction.js';
import type { Runner } from '../core/ports/runner.js';
import { counted } from '../core/wording.js';
import { oneLine } from '../report/escape.js';

const HEARTBEAT_SECONDS = 10;

const ACTIVITIES = {
  setup: 'Setting up',
  build: 'Building',
  validation: 'Validating',
  repro: 'Reproducing',
};

/** Says on standard error what runs, so that a long build does not look like a hang. */
export function withProgress(runner: Runner, redact: Redact): Runner {
  return async (command) => {
    process.stderr.write(
      `${ACTIVITIES[command.purpose]}: ${oneLine(redact(command.argv.join(' ')))}\n`,
    );
    let seconds = 0;
    const heartbeat = setInterval(() => {
      seconds += HEARTBEAT_SECONDS;
      process.stderr.write(`  still running after ${seconds} s of ${command.timeoutSeconds} s\n`);
    }, HEARTBEAT_SECONDS * 1000);
    try {
      return await runner(command);
    } finally {
      clearInterval(heartbeat);
    }
  };
}

/** Counts on standard error: in place on a terminal, and now and then in a log. */
export function countProgress(verb: string, noun: string): (done: number, total: number) => void {
  let shownAt = -Infinity;
  return (done, total) => {
    const line = `${verb}: ${done} of ${counted(total, noun)}`;
    if (process.stderr.isTTY) {
      process.stderr.write(`\r\x1B[K${done < total ? line : ''}`);
    } else if (done === total || performance.now() - shownAt >= HEARTBEAT_SECONDS * 1000) {
      shownAt = performance.now();
      process.stderr.write(`${line}\n`);
    }
  };
}
