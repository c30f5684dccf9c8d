import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { createRunner } from '../../src/integrations/process.js';
import { check, checkRepo } from '../support/check.js';
import { createRepo } from '../support/repo.js';

const SPEC = 'docs/debug/total.md';
const REPRO = 'DEBUG_SYMPTOM_NOT_REPRODUCED';
const base = { 'src/cart.ts': 'one', 'run.sh': 'touch ran; echo "total is  NaN (1)"; exit $1' };
const note = (frontMatter, body = 'See `src/cart.ts`.') => ({
  [SPEC]: `---\n${frontMatter}\n---\n${body}\n`,
});

function investigate(frontMatter, request = {}) {
  const repo = createRepo(base).branch('work');
  repo.commit(note(frontMatter));
  return checkRepo(repo, {
    settings: { repro_prefixes: [['sh', 'run.sh'], ['no-such-program']] },
    request: {
      runner: createRunner({ root: repo.dir, env: process.env }),
      mayReproduce: true,
      ...request,
    },
  });
}

describe('the symptom', () => {
  test.each([
    ['repro: [sh, run.sh, 0]\nsymptom: is NaN (1)', null, true],
    ['repro: [sh, run.sh, 1]\nsymptom: is null', 'BLOCKER', true],
    ['repro: [sh, run.sh, 1]', null, true],
    ['repro: [sh, run.sh, 0]', 'BLOCKER', true],
    ['repro: [sh, run.sh, 0]\nstatus: resolved', null, false],
    ['repro: [sh, run.sh.evil]', 'WARN', false],
    ['repro: [touch, ran]', 'WARN', false],
    ['repro: sh run.sh 0', 'WARN', false],
    ['repro: [no-such-program]', 'WARN', false],
    ['status: open', null, false],
  ])('%j raises %s', async (frontMatter, severity, ran) => {
    const { raised, repo } = await investigate(frontMatter);
    expect(raised(REPRO)).toEqual(severity ? [`${severity} ${SPEC}`] : []);
    expect(existsSync(join(repo.dir, 'ran'))).toBe(ran);
  });

  test('a run that may not reproduce carries the failure, and runs nothing', async () => {
    const failed = await investigate('repro: [sh, run.sh, 0]');
    const later = await investigate('repro: [sh, run.sh, 0]', {
      mayReproduce: false,
      memo: failed.memo,
    });
    expect(later.of(REPRO)).toEqual(failed.of(REPRO));
    expect(existsSync(join(later.repo.dir, 'ran'))).toBe(false);
  });
});

describe('the version', () => {
  const UNPINNED = 'DEBUG_VERSION_UNPINNED';

  test('an absent pin gives the line to paste', async () => {
    const { of, repo } = await check({ base, branch: note('status: open') });
    const line = `observed_commit: ${repo.git('rev-parse', 'main')}`;
    expect(of(UNPINNED)).toMatchObject([
      { severity: 'INFO', remedy: expect.stringContaining(line) },
    ]);
  });

  test.each(['1234567890abcdef', 'main', '--all'])('%s is no pin', async (pin) => {
    const { raised } = await check({ base, branch: note(`observed_commit: ${pin}`) });
    expect(raised(UNPINNED)).toEqual([`WARN ${SPEC}`]);
  });

  test('drift counts from the pin', async () => {
    const repo = createRepo(base);
    const observed = repo.git('rev-parse', '--short', 'HEAD');
    repo.commit({ 'src/cart.ts': 'two' });
    repo.branch('work').commit(note(`observed_commit: ${observed}`, 'Fix `src/cart.ts`.'));
    const { raised } = await checkRepo(repo);
    expect(raised(UNPINNED)).toEqual([]);
    expect(raised('GIT_AFFECTED_FILES_CHANGED')).toEqual(['BLOCKER src/cart.ts']);
  });
});

test.each([
  ['observed_at: 2026-03-09T11:00:00Z', '', true],
  ['observed_at: 2026-03-09T11:00:00-02:00', '', false],
  ['observed_at: 2026-03-09', '', false],
  ['observed_at: 2026-03-08', '', true],
  ['observed_at: last week', '', true],
  ['observed_at: 2026-03-10 09:00', '```\n2026-01-01 10:00:00 boom\n```', false],
  ['status: open', '```\n2026-01-01 10:00:00,123 boom\n```', true],
  ['status: open', '```\n2026-01-01 10:00:00 boom\n2026/03/10 08:00:00 boom\n```', false],
  ['status: open', '> [01/Mar/2026:13:55:36 -0700] GET /', true],
  ['created: 2026-01-01T10:00:00Z', 'It began on 2026-01-01 10:00.', false],
])('evidence with %j and %j is stale: %s', async (frontMatter, body, isStale) => {
  const request = { now: new Date('2026-03-10T12:00:00Z') };
  const { raised } = await check({ base, branch: note(frontMatter, body), request });
  expect(raised('DEBUG_EVIDENCE_STALE')).toEqual(isStale ? [`WARN ${SPEC}`] : []);
});
