import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ConfigError } from '../core/errors.js';
import { writeOutput } from '../integrations/report-files.js';

/** A file of its own, since every run replaces the report. */
function pathBeside(reportPath: string): string {
  return join(dirname(reportPath), 'pre_gauntlet_full_base');
}

export function rememberFullRun(reportPath: string, baseCommit: string): void {
  writeOutput(pathBeside(reportPath), `${baseCommit}\n`);
}

export async function baseOfLastFullRun(reportPath: string): Promise<string> {
  const commit = await readFile(pathBeside(reportPath), 'utf8').catch(() => '');
  if (commit.trim()) return commit.trim();
  throw new ConfigError(
    '--stage delta compares with the last full run, and there has been none here. Run with --stage full first, or give --since.',
  );
}
