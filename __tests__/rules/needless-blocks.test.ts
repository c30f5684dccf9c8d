import { describe, expect, test } from '@jest/globals';
import { checkFiles, type Scenario } from '../support/check.js';
import type { Files } from '../support/repo.js';

const PLAN = 'docs/plans/cart.md';
const BASE = {
  'src/cart.ts': 'export function total() {}\n',
  'src/tax.ts': 'export const rate = 3;\n',
  'src/model/item.ts': 'export type Item = {};\n',
  'src/Shop.Api/Till.cs': 'class Till {}\n',
  'src/app/api/cart/route.ts': 'export {};\n',
  'packages/site/src/page.ts': 'export {};\n',
  'docs/prices.md': '',
  Makefile: 'test:\n\ttrue\n',
};
const GONE = 'FILE_MISSING src/gone.ts';
const fenced = (text: string) => `\`\`\`\n${text}\n\`\`\`\n`;
const run = (branch: string | Files, { base, ...more }: Partial<Scenario> = {}) =>
  checkFiles({
    base: { ...BASE, ...base },
    branch: typeof branch === 'string' ? { [PLAN]: branch } : branch,
    ...more,
  });

test('a file that another spec of the pull request creates is not missing', async () => {
  const specs = {
    [PLAN]: 'Modify `src/till.ts` and `src/gone.ts`.',
    'docs/plans/till.md': 'Create `src/till.ts`.',
  };
  expect((await run(specs)).all).toEqual([`BLOCKER ${GONE}`]);
});

test.each<[string, ...string[]]>([
  ['## Till changes (till repo)\n\nModify `src/gone.ts`.', `WARN ${GONE}`],
  ['## Till changes (till repo)\n\nModify `src/till/gone.ts`.'],
  ['## Part 2\n\n**Repo: till**\n\n### Files\n\nModify `src/till/gone.ts`.'],
  ['Modify `src/till/gone.ts` in the shop-till repository.'],
  ['## Changes in this repo\n\nModify `src/gone.ts`.', `BLOCKER ${GONE}`],
  ['## Source code (repository root)\n\nModify `src/gone.ts`.', `BLOCKER ${GONE}`],
  ['## The user repository\n\nModify `src/gone.ts`.', `BLOCKER ${GONE}`],
  ['Modify `roles/shop/gone.yml`.', 'WARN FILE_MISSING roles/shop/gone.yml'],
  ['Modify `source/tax.ts`.', 'BLOCKER FILE_MISSING source/tax.ts'],
  [
    '## Modified files\n\n- `src/gone.ts`\n\n## Task\n\n- `src/gone.ts` (new file, or append if it exists)',
  ],
  ['Modify `src/gone.ts`. Add a test to `src/gone.ts` (or create the file if need be).'],
  [fenced('src/\n└── cart.ts  # New + updated tests')],
  [fenced('src/\n└── gone.ts  # GET/PUT/DELETE one cart')],
  [fenced('src/  # Existing\n├── [NEW] gone.ts\n└── [MODIFIED] cart.ts')],
  [fenced('src/\n└── [MODIFIED] gone.ts'), `BLOCKER ${GONE}`],
  ['Create endpoints — POST `/carts`, DELETE `/carts/old`, in `src/gone.ts`'],
  ['**src/app/api/till/route.ts** — PATCH the till'],
  ['## Files to change\n\n- `.planning/phases/01-cart/01-01-SUMMARY.md`'],
  ['<action>\nCreate `src/till/` with two files:\n\n**src/till/sum.ts** — the sum\n</action>'],
  [
    fenced('shop/\n└── src/model/\n    └── cart.ts  MODIFIED'),
    'WARN FILE_MISSING shop/src/model/cart.ts',
  ],
  [fenced('src/\n└── till/\n    └── cart.ts  MODIFIED')],
  ['Modify `Api/Till.cs`.'],
  ['Modify `/api/cart/route.ts` and `@shop/web/src/page.ts`.'],
  ['Modify `src/settings.local.json`.'],
  ['Run `npm create vite@latest packages/admin`. Modify `packages/admin/vite.config.ts`.'],
  ['Run `npx prisma init`. Modify `prisma/schema.prisma`.'],
  ['Run `npx prisma init`. Modify `src/gone.ts`.', `BLOCKER ${GONE}`],
  ['Run `npx shop init`. Modify `src/init.ts`.', 'BLOCKER FILE_MISSING src/init.ts'],
  ['**New make targets:**\n\n- `make image` builds the image'],
  ['See [rates](/docs/rates.md).', 'WARN FILE_MISSING /docs/rates.md'],
  ['Add a field to `src/models/item.ts`.', 'WARN FILE_MISSING src/models/item.ts'],
  ['Add a field to `src/cart.js`.', 'WARN FILE_MISSING src/cart.js'],
  ['Add a field to `src/carts.ts`.', 'WARN FILE_MISSING src/carts.ts'],
  ['Add a field to `src/carts.ts`, like that of `src/cart.ts`.'],
  ['Add a field to `src/gone.ts`.'],
  ['Add `due` to the `Order` type in `src/gone.ts`.', `WARN ${GONE}`],
])('%j', async (text, ...expected) => {
  expect((await run(text)).all).toEqual(expected);
});

test.each([
  ['Modify `src/Model/Item.ts`.', 'src/model/item.ts'],
  ['Modify `src/carts.ts`.', 'src/cart.ts'],
  ['Modify `Total()` in `src/cart.ts`.', 'total'],
])('%j is answered with %s', async (text, suggestion) => {
  expect((await run(text)).concerns).toContainEqual(expect.objectContaining({ suggestion }));
});

describe('work that is done', () => {
  const text = 'Modify `src/cart.ts`, `src/tax.ts` and `src/gone.ts`.';
  const work = { 'src/cart.ts': 'a\n', 'src/tax.ts': 'b\n' };

  test('makes a wrong path a note', async () => {
    expect((await run(text)).raised('FILE_MISSING')).toEqual(['BLOCKER src/gone.ts']);
    expect((await run(text, { next: work })).raised('FILE_MISSING')).toEqual(['INFO src/gone.ts']);
  });

  test('a file that the branch made and deleted was not missing', async () => {
    const branch = { [PLAN]: 'Delete `src/gone.ts`.', 'src/gone.ts': 'a\n' };
    expect((await run(branch, { next: { 'src/gone.ts': null } })).of('FILE_MISSING')).toEqual([]);
  });

  test('a plan that comes with its summary raises only notes', async () => {
    const at = (name: string) => `.planning/phases/03-a/03-01-${name}.md`;
    const { raised } = await run({ [at('PLAN')]: text, [at('SUMMARY')]: 'Done.', ...work });
    expect(raised('FILE_MISSING')).toEqual(['INFO src/gone.ts']);
  });
});

describe('an old plan', () => {
  const old = 'Run the tests, then delete `src/gone.ts` and *all* its tests.\n';
  const wrapped = 'Run the tests, then\ndelete `src/gone.ts` and _all_ its tests.\n';
  const base = { [PLAN]: old };

  test('is not checked for being formatted anew', async () => {
    expect((await run(wrapped, { base })).change.specs).toEqual([]);
  });

  test('has only notes on its old words, unless the branch follows it', async () => {
    const edited = `${wrapped}\nMore.\n`;
    expect((await run(edited, { base })).raised('FILE_MISSING')).toEqual(['INFO src/gone.ts']);
    const followed = await run(edited, { base, request: { description: `Spec: ${PLAN}` } });
    expect(followed.raised('FILE_MISSING')).toEqual(['WARN src/gone.ts']);
  });
});

describe('plans of one wave', () => {
  const plan = (files: string, body = '') =>
    `---\nphase: 03-a\nwave: 1\nfiles_modified: [${files}]\n---\n\n${body}\n`;
  const both = (one: string, other = one) => ({
    '.planning/phases/03-a/03-01-PLAN.md': one,
    '.planning/phases/03-a/03-02-PLAN.md': other,
  });
  const conflicts = async (branch: Files, more = {}) =>
    (await run(branch, more)).raised('PLAN_WAVE_CONFLICT');

  test.each([
    [{}, ['BLOCKER src/cart.ts']],
    [{ parallelization: false }, []],
    [{ parallelization: { enabled: false } }, []],
    [{ workflow: { use_worktrees: false } }, []],
  ])('under the configuration %j', async (config, expected) => {
    const base = { '.planning/config.json': JSON.stringify(config) };
    expect(await conflicts(both(plan('src/cart.ts')), { base })).toEqual(expected);
  });

  test('do not block for a barrel, a file that only their text names, or done work', async () => {
    expect(await conflicts(both(plan('src/index.ts')))).toEqual(['INFO src/index.ts']);
    expect(await conflicts(both(plan('', 'Update `src/tax.ts`.')))).toEqual(['WARN src/tax.ts']);
    const next = { 'src/cart.ts': 'a\n' };
    expect(await conflicts(both(plan('src/cart.ts')), { next })).toEqual(['INFO src/cart.ts']);
  });

  test('may write acceptance criteria for done, and omit a file that no other plan names', async () => {
    const task =
      '<task type="auto">\n<files>src/tax.ts</files>\n<action>a</action>\n<automated>b</automated>\n<acceptance_criteria>c</acceptance_criteria>\n</task>';
    expect((await run(both(plan('src/cart.ts', task), plan('')))).all).toEqual([]);
  });
});

describe('where specs lie', () => {
  const TYPO = '- [ ] Modify `src/gone.ts`\n';

  test.each([
    ['web/openspec/changes/a/tasks.md', 'BLOCKER'],
    ['.specify/specs/002-a/tasks.md', 'BLOCKER'],
    ['.gsd/milestones/M1/slices/S1/S1-PLAN.md', 'BLOCKER'],
    ['conductor/tracks/a/plan.md', 'BLOCKER'],
    ['specs/add-a/tasks.md', 'WARN'],
    ['web/docs/plans/active/a.md', 'WARN'],
    ['docs/decisions/0004-a.mdx', 'WARN'],
    ['rfcs/0004-a/README.md', 'WARN'],
    ['docs/a-plan.md', 'WARN'],
    ['test/fixtures/openspec/changes/a/tasks.md', undefined],
    ['web/openspec/changes/archive/a/tasks.md', undefined],
    ['plans/archive/a.md', undefined],
    ['plans/a-template.md', undefined],
    ['docs/features/a.md', undefined],
  ])('%s: %s', async (path, severity) => {
    expect((await run({ [path]: TYPO })).of('FILE_MISSING')[0]?.severity).toBe(severity);
  });

  test('a guess must look like a plan, and blocks once the settings or the description name it', async () => {
    expect(
      (await run({ 'plans/gold.md': 'Gold costs more. See `src/gone.ts`.' })).change.specs,
    ).toEqual([]);
    const branch = { 'plans/a.md': TYPO };
    expect((await run(branch)).of('FILE_MISSING')[0].message).toContain('until `specs`');
    for (const more of [
      { settings: { specs: ['plans/*.md'] } },
      { request: { description: 'Spec: plans/a.md' } },
    ]) {
      expect((await run(branch, more)).all).toEqual([`BLOCKER ${GONE}`]);
    }
  });

  test('a guess makes no blocker of a missing schema or of its own encoding', async () => {
    const settings = { schema_files: ['db/schema.sql'] };
    expect((await run({ 'plans/a.md': TYPO }, { settings })).raised('SCHEMA_MISSING')).toEqual([
      'WARN db/schema.sql',
    ]);
    expect((await run({ 'plans/a.md': Buffer.from([0, 1, 0, 0, 2]) })).all).toEqual([]);
  });
});

describe('a file that an earlier line brings about', () => {
  const code = '\n\n```ts\nexport {};\n```';
  const later = (first: string) => run(`${first}\n\n## Next\n\nModify \`src/carts.ts\`.`);

  test.each([
    'Stub out `src/carts.ts`.',
    'Pull the helper out into `src/carts.ts`.',
    'Duplicate `src/cart.ts` as `src/carts.ts`.',
    `Save the following as \`src/carts.ts\`:${code}`,
    'The list will live in `src/carts.ts`.',
    'We need a `src/carts.ts`.',
    '```sh\ngit mv src/cart.ts src/carts.ts\n```',
    '```diff\n--- /dev/null\n+++ b/src/carts.ts\n+export {};\n```',
    '```ts title="src/carts.ts"\nexport {};\n```',
  ])('is not missing: %s', async (first) => {
    expect((await later(first)).all).toEqual([]);
  });

  test.each(['- [ ] Conjure up `src/carts.ts`', `**File:** \`src/carts.ts\`${code}`])(
    'or may bring about only warns, with no fix: %s',
    async (first) => {
      const concerns = (await later(first)).of('FILE_MISSING');
      expect(concerns.map(({ severity, fix }) => [severity, fix])).toEqual([['WARN', undefined]]);
    },
  );

  test.each(['The trouble is `src/carts.ts`.', `In \`src/carts.ts\`, add:${code}`])(
    'is missing after a line that takes it for granted: %s',
    async (first) => {
      expect((await later(first)).all).toEqual(['BLOCKER FILE_MISSING src/carts.ts']);
    },
  );
});

test.each<[string, ...string[]]>([
  ['Run `npx tailwindcss init -p`. Modify `packages/site/postcss.config.js`.'],
  ['Modify `@shop/site/page.ts`.'],
  ['Modify `src/xx.json` for each language.'],
  ['Delete `src/gone.ts` afterwards, if you made one.'],
  ['Modify `src/gone.ts` (optional).'],
  ['Update `src/gone.ts` to log, if needed.'],
  ['Modify `src/gone.ts` (optional `coupon` parameter).', `BLOCKER ${GONE}`],
  ['Update `src/gone.ts` to throw if missing.', `BLOCKER ${GONE}`],
  ['Carefully update `src/gone.ts`.', `BLOCKER ${GONE}`],
  ['Possibly update `src/gone.ts`.'],
])('doubt about the file, and not about the code: %j', async (text, ...expected) => {
  expect((await run(text)).all).toEqual(expected);
});

test.each<[string, ...string[]]>([
  ['Two repos.\n\n## Till\n\nModify `packages/till/sum.ts`.'],
  ['Two repos.\n\n## Till\n\nModify `src/gone.ts`.', `BLOCKER ${GONE}`],
  ['Two repos. Reuse the existing `openTill()`. Run `npx jest src/till.test.ts`.'],
  ['- Modify (or create): `src/gone.ts`'],
  ['**Extend `packages/site/`:**\n- `src/gone.ts` — the sums'],
  ['Delete `src/gone.ts` (verify exists; it may be gone)'],
  [`Delete:\n\n${fenced('rm gone.txt')}`],
  ['Run `gen --output ./till`, then `cd till`.'],
  ['`src/till.test.ts`:\n\n```ts\nexport {};\n```\n\nRun `npx jest src/till.test.ts`.'],
])('what may be elsewhere, or be made: %j', async (text, ...expected) => {
  expect((await run(text)).all).toEqual(expected);
});

test('a bare name is not taken for a file that base once had', async () => {
  const earlier = [{ 'gen/store.go': '' }];
  expect(
    (await run('Add an index to `store.go`.', { earlier, base: { 'gen/store.go': null } })).all,
  ).toEqual([]);
});

test('a file that a new one reuses is not ordered changed', async () => {
  const later = { 'src/tax.ts': 'export const rate = 4;\n' };
  const { raised } = await run('- Create: `src/sum.ts` (a wrapper reusing `src/tax.ts`)', {
    later,
  });
  expect(raised('GIT_AFFECTED_FILES_CHANGED')).toEqual(['INFO harmless drift']);
});

test.each([
  ['prose that base removed', 'See `docs/prices.md`.', { later: { 'docs/prices.md': null } }],
  ['a type', '- [x] Create a `sync.Mutex` in `src/cart.ts`', {}],
  [
    'a test that went into a folder',
    '- [x] Create `src/sum_phase.test.ts`',
    { next: { 'src/phase/sum.test.ts': '' } },
  ],
  [
    'a file that it moved',
    '- [x] Move `tax.ts` to `src/rates/`',
    { next: { 'src/tax.ts': null, 'src/rates/tax.ts': 'moved' } },
  ],
  ['a file that went into a folder', '- [x] Create `src/sum_phase.ts`', {}],
])('work that is carried out is not warned of %s', async (_name, line, more) => {
  const branch = {
    [PLAN]: `- [x] Modify \`src/cart.ts\`\n${line}`,
    'src/cart.ts': '1',
    'src/phase/sum.ts': '',
  };
  expect((await run(branch, more)).all).toEqual([]);
});
