import { createInterface } from 'node:readline';

export interface Asker {
  /** The next line, or null at the end of input. */
  ask(question: string): Promise<string | null>;
  close(): void;
}

export function canAsk(): boolean {
  return process.stderr.isTTY && process.stdin.isTTY;
}

/** Asks on standard error, so that standard output stays the report. */
export function createAsker(): Asker {
  // The terminal edits the line itself. Raw mode would take Ctrl-C from builds and keys from editors.
  const reader = createInterface({ input: process.stdin, terminal: false });
  const lines = reader[Symbol.asyncIterator]();
  reader.pause();
  return {
    async ask(question) {
      process.stderr.write(question);
      process.stdin.resume();
      const line = await lines.next();
      process.stdin.pause();
      if (line.done) process.stderr.write('\n');
      return line.done ? null : line.value;
    },
    close: () => {
      reader.close();
    },
  };
}
