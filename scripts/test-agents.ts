import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { RELEASES } from '../src/integrations/agents/releases.js';

/** The programs take about 1 GB, so they are kept between runs. */
const folder = resolve(process.env.AGENTS_DIR ?? join(homedir(), '.cache/pre-gauntlet-agents'));

function run(program: string, args: string[]): void {
  const env = { ...process.env, AGENTS_DIR: folder };
  const { status, error } = spawnSync(program, args, { stdio: 'inherit', env });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

if (process.platform !== 'linux') {
  throw new Error('These tests need Linux, whose `unshare` keeps the programs off the network.');
}

mkdirSync(folder, { recursive: true });
const packages = Object.values(RELEASES).map((release) => `${release.package}@${release.version}`);
run('npm', ['install', '--prefix', folder, '--save-exact', '--no-audit', '--no-fund', ...packages]);

const onLoopbackOnly = ['-rn', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const jest = ['npm', 'test', '--', '--config', 'jest.agents.config.js', ...process.argv.slice(2)];
run('unshare', [...onLoopbackOnly, ...jest]);
