import type { Ledger } from '../../alignment/ledger.js';
import { sha256 } from '../../core/digest.js';
import type { CommandRequest, CommandResult, Runner } from '../../core/ports/runner.js';
import type { Redact } from '../../core/redaction.js';
import { succeeded } from '../../facts/baseline/results.js';

/**
 * How base's commands ended, by a key that names the command and base's commit. Passes are kept in
 * the status, since a pull request that passes has no comment to hold a ledger.
 */
export interface CommandResults {
  passed: string[];
  failed: Ledger['head']['failed'];
}

const PASSED: CommandResult = {
  outcome: 'exited',
  exitCode: 0,
  durationMs: 0,
  excerpt: 'Not run again: it passed on this commit in an earlier run.',
  errorLines: [],
  matchedLine: null,
};

export function commandText(command: CommandRequest): string {
  return JSON.stringify({ ...command, watchFor: command.watchFor?.map(String) });
}

function redacted(result: CommandResult, redact: Redact): CommandResult {
  const { excerpt, errorLines, matchedLine } = result;
  return {
    ...result,
    excerpt: redact(excerpt),
    // Together, since a secret can span lines.
    errorLines: redact(errorLines.join('\n')).split('\n').filter(Boolean),
    matchedLine: matchedLine && redact(matchedLine),
  };
}

/** A runner that answers from `known` as far as it can, and the results that it has given. */
export function recording(
  run: Runner,
  { commit, redact, known }: { commit: string; redact: Redact; known?: CommandResults },
): { runner: Runner; results: CommandResults } {
  const results: CommandResults = { passed: [], failed: {} };
  const skipped: CommandRequest[] = [];
  let reusable = known;

  async function resultOf(command: CommandRequest, key: string): Promise<CommandResult> {
    const earlier = reusable?.failed[key] ?? (reusable?.passed.includes(key) && PASSED);
    if (earlier) {
      skipped.push(command);
      return earlier;
    }
    reusable = undefined;
    // It may need what the commands before it install or write.
    for (const before of skipped.splice(0)) await run(before);
    return run(command);
  }

  const runner: Runner = async (command) => {
    const key = sha256(commit + commandText(command)).slice(0, 8);
    const result = await resultOf(command, key);
    // The memo has what is needed of a reproduction.
    if (command.purpose === 'repro') return result;
    if (succeeded(result) && result.matchedLine === null) results.passed.push(key);
    else results.failed[key] = redacted(result, redact);
    return result;
  };
  return { runner, results };
}
