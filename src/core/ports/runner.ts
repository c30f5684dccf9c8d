export interface CommandRequest {
  purpose: 'setup' | 'build' | 'validation' | 'repro';
  argv: readonly string[];
  /** Relative to the repository's root; `.` for the root. */
  directory: string;
  timeoutSeconds: number;
  /** Looked for in all of the output, of which only an excerpt is kept. */
  watchFor?: readonly RegExp[];
}

export interface CommandResult {
  outcome: 'exited' | 'timed-out' | 'not-started';
  exitCode: number | null;
  durationMs: number;
  /** The error lines and the tail, with paths relative to the repository. Not yet redacted. */
  excerpt: string;
  errorLines: string[];
  /** The first line that matched one of `watchFor`. */
  matchedLine: string | null;
}

export type Runner = (command: CommandRequest) => Promise<CommandResult>;
