import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '../../src/report/schema.js';
import { bundlePath } from './bundle.js';
import { GIT_ENV } from './repo.js';

/** Runs the built CLI. It does not block, so a loopback server in the test can answer it. */
export function runCli(
  dir: string,
  args: string[] = [],
  env: NodeJS.ProcessEnv = {},
  input: string | Buffer = '',
) {
  return new Promise<{ code: number | null; stdout: string; stderr: string; report: Report }>(
    (resolve) => {
      const child = execFile(
        process.execPath,
        [bundlePath('cli'), ...args],
        { cwd: dir, env: { ...GIT_ENV, ...env }, maxBuffer: 1 << 28 },
        (_error, stdout, stderr) =>
          resolve({
            code: child.exitCode,
            stdout,
            stderr,
            get report() {
              const path = join(dir, '.adversarial-spec/pre_gauntlet_report.json');
              return JSON.parse(readFileSync(path, 'utf8'));
            },
          }),
      );
      child.stdin?.on('error', () => undefined).end(input);
    },
  );
}

/** An option for Node that makes the CLI take its pipes for a terminal. */
export const AS_A_TERMINAL =
  '--import=data:text/javascript,process.stdin.isTTY=process.stderr.isTTY=true';
