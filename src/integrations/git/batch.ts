import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import { InfraError } from '../../core/errors.js';
import { type Git, type GitProcess, withRetries } from './run.js';

/** A git command that answers line by line. It is kept running, since starting it is the slow part. */
export interface Batch {
  /** Gives all that git prints for these lines. */
  ask(lines: readonly string[]): Promise<Buffer>;
  /** Ends the process once it has answered. A later question starts another. */
  close(): void;
}

/** A process that waits for its next question must not keep Node from ending. */
function setHold({ child }: GitProcess, hold: 'ref' | 'unref'): void {
  for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Socket)[hold]();
  child[hold]();
}

/** `cat-file` and `diff-tree` repeat a line that names no object, which marks the end of an answer. */
function exchange({ child }: GitProcess, lines: readonly string[]): Promise<Buffer> {
  const mark = `end-${randomUUID()}`;
  const chunks: Buffer[] = [];
  let tail = '';
  return new Promise((resolve) => {
    child.stdout.on('data', function collect(chunk: Buffer) {
      chunks.push(chunk);
      tail = (tail + chunk.subarray(-100).toString('latin1')).slice(-100);
      if (!tail.includes(mark) || !tail.endsWith('\n')) return;
      child.stdout.off('data', collect);
      resolve(Buffer.concat(chunks).subarray(0, tail.indexOf(mark) - tail.length));
    });
    child.stdin.write(`${[...lines, mark].join('\n')}\n`);
  });
}

export function openBatch(git: Git, args: readonly string[]): Batch {
  let running: GitProcess | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = queue.then(work);
    queue = result.catch(() => undefined);
    return result;
  }

  async function answer(lines: readonly string[]): Promise<Buffer> {
    const current = running ?? git.start(args);
    // It is kept only if it answers.
    running = undefined;
    setHold(current, 'ref');
    const output = await current.inTime(Promise.race([exchange(current, lines), current.ended]));
    if (!output) throw new InfraError(`git ${args.join(' ')} ended without an answer.`);
    setHold(current, 'unref');
    running = current;
    return output;
  }

  return {
    ask: async (lines) =>
      lines.length > 0 ? inTurn(() => withRetries(() => answer(lines))) : Buffer.alloc(0),
    close() {
      void inTurn(() => {
        running?.child.stdin.end();
        running = undefined;
      });
    },
  };
}
