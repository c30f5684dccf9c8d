import * as z from 'zod/mini';

export interface CommandRequest {
  purpose: 'setup' | 'build' | 'validation' | 'repro';
  argv: readonly string[];
  /** Relative to the repository's root; `.` for the root. */
  directory: string;
  timeoutSeconds: number;
  /** Looked for in all of the output, of which only an excerpt is kept. */
  watchFor?: readonly RegExp[];
}

export const commandResultSchema = z.object({
  outcome: z.enum(['exited', 'timed-out', 'not-started']),
  exitCode: z.nullable(z.int()),
  durationMs: z.number(),
  /** The error lines and the tail, with paths relative to the repository. Not yet redacted. */
  excerpt: z.string(),
  errorLines: z.array(z.string()),
  /** The first line that matched one of `watchFor`. */
  matchedLine: z.nullable(z.string()),
});
export type CommandResult = z.infer<typeof commandResultSchema>;

export type Runner = (command: CommandRequest) => Promise<CommandResult>;
