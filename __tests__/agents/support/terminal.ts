import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { temporaryFolder } from '../../support/repo.js';

const PATIENCE_MS = 45_000;

/** Starts a program in a terminal, with a tmux server of its own. */
export function startInTerminal(command: string[], where: { cwd: string; env: NodeJS.ProcessEnv }) {
  const server = ['-S', join(temporaryFolder(), 'tmux'), '-f', '/dev/null', '-u'];
  const options = { cwd: where.cwd, env: { ...where.env, LANG: 'C.UTF-8' } };
  const tmux = (...args: string[]) => String(execFileSync('tmux', [...server, ...args], options));
  const screen = () => tmux('capture-pane', '-p', '-J');
  tmux(
    'new-session',
    '-d',
    '-x',
    '200',
    '-y',
    '120',
    ...command,
    ';',
    'set',
    'remain-on-exit',
    'on',
  );
  return {
    /** Gives the screen, once it shows this. */
    async showing(pattern: RegExp) {
      for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(300)) {
        const shown = screen();
        if (pattern.test(shown)) return shown;
      }
      throw new Error(`The screen never showed ${pattern}:\n${screen().replace(/\s+\n/g, '\n')}`);
    },
    async type(line: string) {
      tmux('send-keys', '-l', line);
      // Keys that come at once are taken for a paste.
      await sleep(1000);
      tmux('send-keys', 'Enter');
    },
    press: (key: string) => tmux('send-keys', key),
    close() {
      // A program that ends in its own time would still write to the folders that are being removed.
      const [pid, isDead] = tmux('display', '-p', '#{pane_pid} #{pane_dead}')
        .split(' ')
        .map(Number);
      if (!isDead) process.kill(-pid, 'SIGKILL');
      tmux('kill-server');
    },
  };
}
