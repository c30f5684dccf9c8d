import { execFileSync } from 'node:child_process';
import { describe, expect, test } from '@jest/globals';
import { textDigest } from '../../src/core/digest.js';
import { emptyMemo } from '../../src/engine/memo.js';
import { checkFiles, checkRepo } from '../support/check.js';
import { createRepo, type Files, GIT_ENV } from '../support/repo.js';

const at = (number: string) => `.planning/phases/03-cart/03-${number}-PLAN.md`;
const CODE = { 'src/cart/a.ts': 'a\n', 'src/bill/b.ts': 'b\n', 'src/types.ts': 'one\ntwo\n' };
const OWNERSHIP = `FILE OWNERSHIP:
- OWN: src/cart/
- SHARED (append-only): src/types.ts
- DO NOT TOUCH: src/bill/`;

function plan({ wave = 1, needs = '', files = '', body = '' } = {}) {
  return `---\nphase: 03-cart\nwave: ${wave}\ndepends_on: [${needs}]\nfiles_modified: [${files}]\n---\n\n${body}\n`;
}

function task(files: string, rest = '<action>Do</action><verify>Run</verify><done>Done</done>') {
  return `<task type="auto">\n<name>Totals</name>\n<files>${files}</files>\n${rest}\n</task>`;
}

const written = (branch: Files, base: Files = {}) =>
  checkFiles({ base: { ...CODE, ...base }, branch });
const followed = (base: Files, branch: Files) =>
  checkFiles({
    base: { ...CODE, ...base },
    branch,
    request: {
      description: Object.keys(base)
        .map((path) => `Spec: ${path}\n`)
        .join(''),
    },
  });

describe('PLAN_DEPENDENCY', () => {
  test('a cycle is one blocker, even through a plan on base and in mixed spellings', async () => {
    const { of } = await written(
      { [at('01')]: plan({ needs: '03' }), [at('02')]: plan({ needs: '"3-1"' }) },
      { [at('03')]: plan({ needs: '03-02-PLAN.md' }) },
    );
    expect(of('PLAN_DEPENDENCY')).toMatchObject([
      { severity: 'BLOCKER', location: { path: at('01'), line: 4 } },
    ]);
    expect(of('PLAN_DEPENDENCY')[0].evidence_refs).toHaveLength(3);
  });

  test.each([
    [5, false],
    [6, true],
  ])('open plans in %i phases: a note on the earliest is %s', async (last, isSaid) => {
    const inPhase = (n) => ({
      [`.planning/phases/0${n}-a/0${n}-01-PLAN.md`]: plan({
        needs: n > 1 ? `0${n - 1}-01` : '',
      }).replace('03-cart', `0${n}-a`),
    });
    const earlier = Array.from({ length: last - 1 }, (_, n) => inPhase(n + 1));
    const { of } = await written(inPhase(last), Object.assign({}, ...earlier));
    expect(of('NOT_CHECKED').some(({ title }) => title.includes('earliest'))).toBe(isSaid);
  });

  test('an unknown plan and one of the same wave are warnings', async () => {
    const { of } = await written({ [at('01')]: plan(), [at('02')]: plan({ needs: '01, 03-09' }) });
    expect(of('PLAN_DEPENDENCY').map(({ severity, title }) => `${severity} ${title}`)).toEqual([
      'WARN `01` does not run before this plan',
      'WARN `03-09` is no known plan',
    ]);
  });

  test('an earlier phase, or a plan of it, is fine in any wave', async () => {
    const { of } = await written(
      { [at('01')]: plan({ needs: '02, 02-01' }), [at('02')]: plan({ wave: 2, needs: '03-01' }) },
      { '.planning/phases/02-shop/02-01-PLAN.md': plan({ wave: 4 }) },
    );
    expect(of('PLAN_DEPENDENCY')).toEqual([]);
  });
});

describe('PLAN_WAVE_CONFLICT', () => {
  const files = 'src/cart/a.ts';
  const first = { [at('01')]: plan({ files }) };
  const harmless = 'README.md, package.json, src/cart, src/bill/, src/*.ts';
  const alone = plan({ files }).replace('03-cart', '1\nplan: 1');
  const quick = plan({ files }).replace('03-cart', 'quick');

  test('is one blocker, with both lines as evidence', async () => {
    const { of } = await written({ ...first, [at('02')]: plan({ body: task(`./${files}`) }) });
    expect(of('PLAN_WAVE_CONFLICT')).toMatchObject([
      { severity: 'BLOCKER', subject: files, evidence_refs: [{}, { source: `${at('01')}:5` }] },
    ]);
  });

  test('counts a plan that base already has', async () => {
    const { raised } = await written(first, { [at('02')]: plan({ files }) });
    expect(raised('PLAN_WAVE_CONFLICT')).toEqual([`BLOCKER ${files}`]);
  });

  test('only warns of a file that both declare shared', async () => {
    const sharing = plan({ files: 'src/types.ts', body: OWNERSHIP });
    const { raised } = await written({ [at('01')]: sharing, [at('02')]: sharing });
    expect(raised('PLAN_WAVE_CONFLICT')).toEqual(['WARN src/types.ts']);
  });

  test.each<[string, Files]>([
    ['another wave', { ...first, [at('02')]: plan({ wave: 2, files }) }],
    ['another phase', { ...first, '.planning/phases/04-pay/04-01-PLAN.md': plan({ files }) }],
    [
      'the first plans of two features',
      { 'docs/specs/a-PLAN.md': alone, 'docs/specs/b-PLAN.md': alone },
    ],
    ['quick tasks', { '.planning/quick/1-PLAN.md': quick, '.planning/quick/2-PLAN.md': quick }],
    [
      'an indirect dependency',
      { ...first, [at('02')]: plan({ needs: '01' }), [at('03')]: plan({ needs: '02', files }) },
    ],
    [
      'a plan that has run',
      { ...first, [at('01').replace('PLAN', 'SUMMARY')]: 'Done', [at('02')]: plan({ files }) },
    ],
    [
      'prose, manifests, folders and globs',
      { [at('01')]: plan({ files: harmless }), [at('02')]: plan({ files: harmless }) },
    ],
  ])('is quiet for %s', async (_, branch) => {
    expect((await written(branch)).of('PLAN_WAVE_CONFLICT')).toEqual([]);
  });
});

describe('PLAN_OWNERSHIP', () => {
  const owning = { [at('01')]: plan({ body: OWNERSHIP }) };

  test('blocks a task in a forbidden folder, and no other', async () => {
    const body = `${OWNERSHIP}\n\n${task('src/cart/a.ts, src/bill/b.ts, src/other.ts')}`;
    const { raised } = await written({ [at('01')]: plan({ body }) });
    expect(raised('PLAN_OWNERSHIP')).toEqual(['BLOCKER src/bill/b.ts']);
  });

  test('reads checkbox tasks too, and lets them look at a forbidden file', async () => {
    const tasks =
      '- [ ] Modify `src/bill/b.ts`\n- [ ] Add totals to `src/cart/a.ts`, like `src/bill/c.ts`';
    const { raised } = await written(
      { 'docs/plans/totals.md': `${OWNERSHIP}\n\n## Tasks\n\n${tasks}\n` },
      { 'src/bill/c.ts': 'c\n' },
    );
    expect(raised('PLAN_OWNERSHIP')).toEqual(['BLOCKER src/bill/b.ts']);
  });

  test('holds the branch that follows the plan to it', async () => {
    const { raised } = await followed(owning, {
      'src/bill/b.ts': null,
      'src/cart/b.ts': 'b\n',
      'src/types.ts': 'one\nthree\n',
    });
    expect(raised('PLAN_OWNERSHIP')).toEqual(['BLOCKER src/bill/b.ts', 'WARN src/types.ts']);
  });

  test('allows appending, and what another followed plan owns', async () => {
    const { of } = await followed(
      { ...owning, [at('02')]: plan({ body: 'FILE OWNERSHIP:\n- OWN: src/bill/' }) },
      { 'src/bill/b.ts': 'c\n', 'src/types.ts': 'one\r\ntwo,\r\nthree\r\n' },
    );
    expect(of('PLAN_OWNERSHIP')).toEqual([]);
  });

  test.each([
    ['one\none\n', 'one\n', 1],
    ['one\none\n', 'one\none\ntwo\n', 0],
    ['one\n\n\n', 'one\ntwo\n', 0],
  ])('counts the lines that an append-only file loses: %j to %j', async (before, after, count) => {
    const { of } = await followed({ ...owning, 'src/types.ts': before }, { 'src/types.ts': after });
    expect(of('PLAN_OWNERSHIP')).toHaveLength(count);
  });

  test('leaves alone the code of a branch that only writes the plan', async () => {
    expect((await written({ ...owning, 'src/bill/b.ts': 'c\n' })).of('PLAN_OWNERSHIP')).toEqual([]);
  });
});

test.each([
  ['a fence', `\`\`\`\n${OWNERSHIP}\n\`\`\``, 1],
  ['a fence under a heading', '## File ownership\n\n```text\nDO NOT TOUCH: src/bill/\n```', 1],
  ['a table', '| Access | Paths |\n|---|---|\n| DO NOT TOUCH | `src/bill/` |', 1],
  ['a sample of Markdown', `\`\`\`markdown\n${OWNERSHIP}\n\`\`\``, 0],
])('ownership in %s', async (_, ownership, count) => {
  const body = `${ownership}\n\n${task('src/bill/b.ts')}`;
  expect((await written({ [at('01')]: plan({ body }) })).of('PLAN_OWNERSHIP')).toHaveLength(count);
});

test('PLAN_TASK_INCOMPLETE names what an auto task lacks, and spares checkpoints', async () => {
  const body = [
    task('src/cart/a.ts, src/types.ts, Dockerfile', '<action>Do</action>'),
    task('/src/cart/new.ts, /tmp/probe.ts, ~/notes.txt'),
    '<task type="checkpoint:human-verify">\n</task>',
  ].join('\n');
  const { of } = await written({
    [at('01')]: plan({ files: 'src/cart/', body }),
    [at('02')]: plan({ files: 'src/types.ts' }),
  });
  expect(of('PLAN_TASK_INCOMPLETE')).toMatchObject([
    { severity: 'INFO', subject: 'Totals', title: 'A task lacks `<verify>`, `<done>`' },
    { remedy: 'Add `src/types.ts` to `files_modified`.' },
  ]);
});

describe('PLAN_CONTRACT', () => {
  const owner = (folders: string, rest = '') =>
    plan({ body: `FILE OWNERSHIP:\n- OWN: ${folders}\n\n${rest}` });
  const table = `| Provider | Consumer | Contract | Type |\n|---|---|---|---|
| cart | bill | \`useCart()\` | Hook |
| cart | bill | \`POST /api/carts/:id/pay\` | REST |
| cart | bill | \`/api/coupons/redeem\` | REST |
| cart | bill | CartEmptied event | Event |`;

  test.each<[string, Files, number]>([
    ['three domains of a phase', { [at('01')]: owner('a/, b/'), [at('02')]: owner('c/') }, 1],
    ['the same with contracts', { [at('01')]: owner('a/, b/'), [at('02')]: owner('c/', table) }, 0],
    ['two domains with their tests', { [at('01')]: owner('s/a/x.ts, s/b/, tests/a/') }, 0],
    ['folders that it does not own', { [at('01')]: plan({ body: OWNERSHIP }) }, 0],
  ])('%s', async (_, branch, count) => {
    expect((await written(branch)).of('PLAN_CONTRACT')).toHaveLength(count);
  });

  test('an implemented plan must have kept its promises', async () => {
    const { raised } = await followed(
      { [at('01')]: owner('src/cart/', table) },
      {
        [at('01').replace('PLAN', 'SUMMARY')]: 'Added CartEmptied.',
        'src/cart/a.ts': "export function useCart() {}\nrouter.post('/:id/pay', pay);\n",
        'app/api/coupons/redeem/route.ts': 'export const POST = redeem;\n',
      },
    );
    expect(raised('PLAN_CONTRACT')).toEqual(['INFO CartEmptied']);
  });

  test('says so when there is too much code to search', async () => {
    const repo = createRepo({ ...CODE, [at('01').replace('PLAN', 'SUMMARY')]: 'Done.' });
    const blob = repo.git('rev-parse', 'HEAD:src/types.ts');
    const entries = Array.from({ length: 20_000 }, (_, n) => `100644 ${blob}\tlib/${n}.ts\n`);
    repo.branch('work').commit({ [at('01')]: owner('src/cart/', table) });
    const options = { cwd: repo.dir, env: GIT_ENV, input: entries.join('') };
    execFileSync('git', ['update-index', '--index-info'], options);
    repo.git('commit', '--quiet', '--message', 'Add much code');
    expect((await checkRepo(repo)).raised('NOT_CHECKED')).toContain('INFO interface contracts');
  });
});

test('PLAN_DECISION_UNKNOWN tells once of each decision that STATE.md lacks', async () => {
  const { raised } = await written(
    { [at('01')]: plan({ body: 'Per DEC-007 and DEC-070.\nAgain DEC-070.' }) },
    { '.planning/STATE.md': '- DEC-007: cents\n' },
  );
  expect(raised('PLAN_DECISION_UNKNOWN')).toEqual(['INFO DEC-070']);
});

test.each([
  ['docs/specs/a.md', '# Cart\n', 1],
  ['docs/prd/a.md', '# Cart\n', 1],
  ['docs/specs/a.md', '# Cart, rethought\n', 0],
])('PLAN_NOT_CONVERGED holds %s while it is the same', async (spec, text, count) => {
  const debates = [{ spec, digest: textDigest('# Cart\n'), rounds: 5, blockers: ['No rollback'] }];
  const memo = { ...emptyMemo(), debates };
  const { raised } = await checkFiles({ base: CODE, branch: { [spec]: text }, request: { memo } });
  expect(raised('PLAN_NOT_CONVERGED')).toEqual(Array(count).fill(`BLOCKER ${spec}`));
});
