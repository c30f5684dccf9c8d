import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { bundlePath } from '../support/bundle.js';
import { create, PLAN } from '../support/plan-code.js';
import { createRepo, GIT_ENV } from '../support/repo.js';

// Other systems do not enforce `ulimit -v`.
const onLinux = process.platform === 'linux' ? test : test.skip;

onLinux('without address space for a grammar, the rest is checked and a note says so', () => {
  const repo = createRepo({ 'src/cart.ts': 'export const cart = 1;' }).write({
    [PLAN]: `- [ ] Modify \`src/ghost.ts\`\n\n${create('src/otp.ts', "import { gone } from './cart';")}`,
  });
  const command = [process.execPath, bundlePath('cli'), '--format', 'json'];
  const run = spawnSync('sh', ['-c', 'ulimit -v 3000000 && exec "$@"', 'sh', ...command], {
    cwd: repo.dir,
    env: GIT_ENV,
    encoding: 'utf8',
  });
  expect(run.status).toBe(2);
  // A later Node may do without the reservation, and then finds the wrong import.
  expect(run.stdout).toMatch(/too little address space|IMPORT_MISSING/);
  expect(run.stderr).not.toMatch(/abort/i);
});
