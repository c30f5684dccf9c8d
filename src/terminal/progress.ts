import { oneLine } from '../core/escape.js';
import type { Model } from '../core/ports/model.js';
import type { Runner } from '../core/ports/runner.js';
import type { Redact } from '../core/redaction.js';
import { counted, shortened } from '../core/wording.js';

const HEARTBEAT_SECONDS = 10;

const ACTIVITIES = {
  setup: 'Setting up',
  build: 'Building',
  validation: 'Validating',
  repro: 'Reproducing',
};

async function withHeartbeat<Result>(
  work: Promise<Result>,
  say: (seconds: number) => string,
): Promise<Result> {
  let seconds = 0;
  const heartbeat = setInterval(() => {
    seconds += HEARTBEAT_SECONDS;
    process.stderr.write(`  ${say(seconds)}\n`);
  }, HEARTBEAT_SECONDS * 1000);
  try {
    return await work;
  } finally {
    clearInterval(heartbeat);
  }
}

/** Says on standard error what runs, so that a long build does not look like a hang. */
export function withProgress(runner: Runner, redact: Redact): Runner {
  return (command) => {
    process.stderr.write(
      `${ACTIVITIES[command.purpose]}: ${oneLine(redact(command.argv.join(' ')))}\n`,
    );
    return withHeartbeat(
      runner(command),
      (seconds) => `still running after ${seconds} s of ${command.timeoutSeconds} s`,
    );
  };
}

/** Says on standard error what a model reviews, and each thing that it looks up. */
export function withLookUpsShown(model: Model, name: string, redact: Redact): Model {
  const say = (indent: string, text: string): void =>
    void process.stderr.write(`${indent}${shortened(oneLine(redact(text)), 160)}\n`);
  return (assignment) => {
    say('', `Reviewing with ${name}: ${assignment.subject}`);
    const tools = assignment.tools.map((tool) => ({
      ...tool,
      call(input: unknown) {
        say('  ', `${tool.name} ${Object.values(input ?? {}).join(' ')}`);
        return tool.call(input);
      },
    }));
    const conversation = model({ ...assignment, tools });
    return (message) =>
      withHeartbeat(conversation(message), (seconds) => `still reviewing after ${seconds} s`);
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
