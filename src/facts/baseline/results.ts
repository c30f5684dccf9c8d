import type { ValidationCommand } from '../../config/settings.js';
import type { CommandResult } from '../../core/ports/runner.js';

export interface CommandRun {
  argv: readonly string[];
  /** The project's root; `.` for the whole repository. */
  root: string;
  timeoutSeconds: number;
  result: CommandResult;
}

export interface SchemaFile {
  path: string;
  sha256: string;
  text: string;
  truncated: boolean;
}

export interface DirectoryTree {
  path: string;
  tree: string;
  truncated: boolean;
}

/** The health and shape of the system before the spec. */
export interface Baseline {
  /** For each project, its build, or the set-up that failed before it. */
  builds: (CommandRun & { step: 'setup' | 'build' })[];
  validations: (CommandRun & { check: ValidationCommand })[];
  schemas: SchemaFile[];
  missingSchemas: string[];
  trees: DirectoryTree[];
}

export function succeeded(result: CommandResult): boolean {
  return result.outcome === 'exited' && result.exitCode === 0;
}

export function commandStatus(result: CommandResult): 'PASS' | 'FAIL' | 'TIMEOUT' {
  if (result.outcome === 'timed-out') return 'TIMEOUT';
  return succeeded(result) ? 'PASS' : 'FAIL';
}
