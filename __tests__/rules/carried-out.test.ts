import { describe, expect, test } from '@jest/globals';
import { buildReport } from '../../src/report/build.js';
import { headline } from '../../src/report/headline.js';
import { renderMarkdown } from '../../src/report/markdown.js';
import { reportSchema } from '../../src/report/schema.js';
import { renderText } from '../../src/report/text.js';
import { checkFiles } from '../support/check.js';

const TASKS = 'specs/004-codes/tasks.md';
const AUTH = 'export function login() {}\nexport function logout() {}\n';
const SHOP = { 'src/auth.ts': AUTH, 'src/tax.ts': 'tax', 'src/old.ts': 'old' };
const EDIT = { 'src/auth.ts': `${AUTH}login();\n` };
const ticked = (...tasks) => tasks.map((task) => `- [x] ${task}\n`).join('');
const open = (...tasks) => ticked(...tasks).replaceAll('[x]', '[ ]');
const MODIFY = 'Modify `src/auth.ts`';

const run = (branch, base = {}, more = {}) =>
  checkFiles({ base: { ...SHOP, ...base }, branch, ...more });
const subjects = async (rule, ...scenario) =>
  (await run(...scenario)).of(rule).map(({ subject }) => subject);
const reportOf = async (...scenario) =>
  reportSchema.parse(buildReport(await run(...scenario), { status: 'COMPLETE', issues: [] }));

describe('TASK_NOT_DONE, with the spec and its code on one branch', () => {
  test.each([
    ['Create `src/otp.ts`', {}, ['src/otp.ts']],
    ['Create `src/otp.ts`', { 'src/otp.ts': '' }, []],
    ['Create the codes in otp.ts', {}, ['otp.ts']],
    ['Create the codes in otp.ts', { 'src/otp.ts': '' }, []],
    ['Create `src/otp.ts`', { 'lib/OTP.tsx': '' }, []],
    ['Create `src/otp.ts`', { 'src/otp/index.ts': '' }, []],
    ['Create `src/otp.ts`', { 'src/otp.test.ts': '' }, ['src/otp.ts']],
    ['Create `src/otp/index.ts`', { 'src/sms/index.ts': '' }, ['src/otp/index.ts']],
    ['Create `src/003_codes.sql`', { 'src/004_codes.sql': '' }, []],
    ['Delete `src/old.ts`', {}, ['src/old.ts']],
    ['Modify `src/tax.ts`', {}, []],
    ['Create `src/otp/main.py`', { 'src/otp/shop_otp/main.py': '' }, []],
    ['Create `src/Otp.cs`', { 'src/Sms.cs': 'public record Otp();' }, []],
    ['Create `src/Otp.cs`', { 'src/Sms.cs': 'new Otp();' }, ['src/Otp.cs']],
    ['Add `sendCode()` to `src/auth.ts`', {}, ['sendCode()']],
    ['Implement sendCode() in src/auth.ts', {}, ['sendCode()']],
    ['Add `sendCode()` to `src/auth.ts`', { 'src/sms.ts': 'function sendCode() {}' }, []],
    ['Add `logout()` to `src/auth.ts`', {}, []],
    ['Add a guard like `sendCode()` to `src/auth.ts`', {}, []],
    ['Add `retries` to `src/auth.ts`', {}, []],
    ['Remove `sendCode()` from `src/auth.ts`', {}, []],
  ])('%s, given %j', async (task, files, expected) => {
    const branch = { [TASKS]: ticked(MODIFY, task), ...EDIT, ...files };
    expect(await subjects('TASK_NOT_DONE', branch)).toEqual(expected);
  });

  const CREATE = 'Create `src/otp.ts`';
  const listed = (boxes) => `## One\n\n- ${MODIFY}\n- Create: \`src/otp.ts\`\n\nSteps:\n\n${boxes}`;
  test.each([
    ['other work in its place', { [TASKS]: ticked(CREATE), ...EDIT }, {}, 1],
    ['a spec that comes without code', { [TASKS]: ticked(CREATE) }, {}, 1],
    [
      'a spec after its work',
      { [TASKS]: ticked(CREATE, 'Create `src/tax.ts` and `src/old.ts`'), ...EDIT },
      {},
      0,
    ],
    [
      'a task that is reworded and ticked',
      { [TASKS]: ticked(`${CREATE} now`), ...EDIT },
      { [TASKS]: open(CREATE) },
      1,
    ],
    [
      'an old tick that is reworded',
      { [TASKS]: ticked(`${CREATE} now`), ...EDIT },
      { [TASKS]: ticked(CREATE) },
      0,
    ],
    ['files above ticked steps', { [TASKS]: listed(ticked('Test', 'Code')), ...EDIT }, {}, 1],
    [
      'files above an open step',
      { [TASKS]: listed(ticked('Test') + open('Code')), ...EDIT },
      {},
      0,
    ],
  ])('%s', async (_name, branch, base, count) => {
    expect(await subjects('TASK_NOT_DONE', branch, base)).toHaveLength(count);
  });

  test('a file that the branch made and then dropped', async () => {
    const branch = { [TASKS]: ticked(MODIFY, CREATE), ...EDIT, 'src/otp.ts': '' };
    expect(await subjects('TASK_NOT_DONE', branch, {}, { next: { 'src/otp.ts': null } })).toEqual(
      [],
    );
  });

  test('work that came with the spec, and is ticked later', async () => {
    const base = { [TASKS]: open(MODIFY) };
    const earlier = [{ 'a.txt': '' }];
    expect(await subjects('TASK_NOT_DONE', { [TASKS]: ticked(MODIFY) }, base, { earlier })).toEqual(
      [],
    );
  });
});

describe('archiving', () => {
  const [change, archive] = ['codes', 'archive/2026-03-02-codes'].map(
    (it) => `openspec/changes/${it}/tasks.md`,
  );
  const work = [MODIFY, 'Create `src/otp.ts`'];

  test.each([
    ['with new ticks', open(...work), 'Passed, with 1 warning'],
    ['of a change that base never had', null, 'Passed, with 1 warning'],
    ['with old ticks', ticked(...work), 'No spec to check'],
  ])('%s', async (_name, before, expected) => {
    const branch = { [change]: null, [archive]: ticked(...work), ...EDIT };
    expect(headline(await reportOf(branch, { [change]: before }))).toBe(expected);
  });
});

test.each([
  ['specs/004-codes/taks.md', [TASKS]],
  ['specs/004-code', ['specs/004-codes']],
  ['004-codes/tasks.md', [TASKS]],
  ['docs/other.md', [null]],
  ['n/a', []],
  ['src', []],
])('SPEC_NOT_FOUND for "Spec: %s"', async (path, suggestions) => {
  const scenario = [EDIT, { [TASKS]: open(MODIFY) }, { request: { description: `Spec: ${path}` } }];
  const report = await reportOf(...scenario);
  const found = report.concerns.filter(({ rule }) => rule === 'SPEC_NOT_FOUND');
  expect(found.map(({ suggestion }) => suggestion)).toEqual(suggestions);
  expect(headline(report).startsWith('No spec to check')).toBe(suggestions.length === 0);
});

describe('TEST_NOT_WRITTEN', () => {
  const TEST = 'Create `tests/auth.test.ts`';
  test.each([
    ['the rest is done', open(MODIFY, TEST), {}, 1],
    ['it is written nearby', open(MODIFY, TEST), { 'src/auth.spec.ts': '' }, 0],
    [
      'more is left',
      open(MODIFY, TEST, 'Modify `src/tax.ts`', 'Delete `src/old.ts`'),
      { 'src/old.ts': null },
      0,
    ],
    [
      'two are missing',
      open(MODIFY, 'Modify `src/tax.ts`', TEST, 'Create `tests/b.test.ts`'),
      { 'src/tax.ts': '' },
      1,
    ],
    ['it is a helper', open(MODIFY, 'Create `tests/pages.ts`'), {}, 0],
    ['it is ticked', ticked(MODIFY, TEST), {}, 0],
  ])('%s', async (_name, text, files, count) => {
    const branch = { [TASKS]: text, ...EDIT, ...files };
    expect(await subjects('TEST_NOT_WRITTEN', branch)).toHaveLength(count);
  });
});

describe('DEPENDENCY_UNPLANNED', () => {
  const npm = (dependencies) => JSON.stringify({ dependencies, devDependencies: { jest: '1' } });
  const spec = { [TASKS]: open(MODIFY), 'specs/004-codes/research.md': 'Stripe, React Query.' };

  test.each([
    ['package.json', npm({ 'left-pad': '1', own: 'workspace:*', Known_Lib: '1' }), ['left-pad']],
    ['package.json', npm({ '@stripe/stripe-js': '1', '@tanstack/react-query': '1' }), []],
    ['package.json', '{ not json', []],
    ['tests/app/package.json', npm({ 'left-pad': '1' }), []],
    ['requirements.txt', '# a\r\n-r b.txt\r\nhttpx[http2]>=1\r\ngit+https://a.test/b', ['httpx']],
    ['pyproject.toml', '[project]\ndependencies = ["httpx>=1"]', ['httpx']],
    ['pyproject.toml', '[tool.poetry.dependencies]\npython = "3"\nhttpx = "1"', ['httpx']],
    ['Cargo.toml', '[dependencies]\nserde = "1"\nown = { path = "a" }', ['serde']],
    [
      'go.mod',
      'module a.test/b\nrequire (\n\ta.test/pad v1.0.0\n\ta.test/x v1.0.0 // indirect\n)',
      ['a.test/pad'],
    ],
  ])('%s with %j', async (path, text, expected) => {
    const base = {
      'api/requirements.txt': 'known-lib==1',
    };
    expect(
      await subjects('DEPENDENCY_UNPLANNED', { ...spec, ...EDIT, [path]: text }, base),
    ).toEqual(expected);
  });

  test('a manifest that does not parse is said to be unchecked', async () => {
    const branch = { ...spec, ...EDIT, 'package.json': '{ not json' };
    expect(await subjects('NOT_CHECKED', branch)).toContain('what `package.json` declares');
  });

  test('a spec that is only proposed does not answer for it', async () => {
    const branch = { ...spec, 'package.json': npm({ 'left-pad': '1' }) };
    expect(await subjects('DEPENDENCY_UNPLANNED', branch)).toEqual([]);
  });
});

describe('SPEC_INVALIDATED by a removed symbol', () => {
  const TASK = 'Modify `logout()` in `src/auth.ts`';
  test.each([
    [open(TASK), ['logout()']],
    [open(MODIFY, 'Let `logout()` clear the codes'), ['logout()']],
    [open(MODIFY, 'Modify `logout()` in `src/tax.ts`'), []],
    [ticked(TASK) + open('Review'), []],
    [open(TASK, 'Remove `logout()`'), []],
    [open('Modify `login()` in `src/auth.ts`'), []],
    [open('Call `fetchUser()` in `src/auth.ts`'), []],
  ])('%j', async (text, expected) => {
    const base = { [TASKS]: text, 'src/auth.ts': `${AUTH}fetchUser();\n` };
    const branch = { 'src/auth.ts': 'export function login() {}\n' };
    expect(await subjects('SPEC_INVALIDATED', branch, base)).toEqual(expected);
  });
});

test('of very many merged specs, a note says that some were left out', async () => {
  const specs = Array.from({ length: 101 }, (_, n) => [`docs/plans/${n}.md`, open(MODIFY)]);
  const { of } = await run({ 'src/auth.ts': null }, Object.fromEntries(specs));
  expect(of('SPEC_INVALIDATED')).toHaveLength(100);
  expect(of('NOT_CHECKED').map(({ subject }) => subject)).toContain('older merged specs');
});

describe('the table', () => {
  const branch = {
    [TASKS]:
      ticked(MODIFY, 'Create `src/otp.ts`') + open('Delete `src/old.ts`', 'Create `src/sms.ts`'),
    'specs/004-codes/plan.md': 'See `src/tax.ts`.',
    ...EDIT,
    ...Object.fromEntries(
      [
        'lib/sms.ts',
        'src/tax.ts',
        'src/extra.ts',
        'src/a.test.ts',
        'yarn.lock',
        'src/a.gen.ts',
        'a.png',
      ].map((path) => [path, path]),
    ),
  };

  test('is in the report, for each document of the feature', async () => {
    const progress = {
      feature: TASKS,
      planned: 4,
      done: 2,
      not_done: [
        { path: 'src/otp.ts', state: 'missing', ticked: true, location: { path: TASKS, line: 2 } },
        {
          path: 'src/old.ts',
          state: 'not-deleted',
          ticked: false,
          location: { path: TASKS, line: 3 },
        },
      ],
      unnamed_count: 1,
      unnamed: ['src/extra.ts'],
    };
    expect((await reportOf(branch)).specs.map((spec) => spec.progress)).toEqual([
      progress,
      progress,
    ]);
  });

  test('is shown once, with links', async () => {
    const report = await reportOf(branch);
    const markdown = renderMarkdown(report, { repositoryUrl: 'https://example.test/a/b' });
    const url = `https://example.test/a/b/blob/${report.git_position.head_commit}/${TASKS}`;
    expect(markdown.match(/2 of 4 planned files done/g)).toHaveLength(1);
    expect(markdown).toContain(
      `| \`src/old.ts\` | not deleted | [\`tasks.md:3\`](${url}?plain=1#L3) |`,
    );
    expect(markdown).toContain('<summary>1 changed source file that no spec names</summary>');
    expect(renderText(report, { paint: (_, text) => text, locate: String })).toContain(
      `2 of 4 planned files done\n  src/otp.ts: not there, though ticked  ${TASKS}:2\n`,
    );
  });

  test('is absent for a proposal', async () => {
    const report = await reportOf({ [TASKS]: open(MODIFY) });
    expect(report.specs[0].progress).toBeUndefined();
    expect(renderMarkdown(report)).not.toContain('Progress');
  });
});

test.each([
  ['drops the zone', ''],
  ['claims the file', '- OWN: src/tax.ts\n'],
])('a follower that %s is held to the ownership on base', async (_name, zones) => {
  const path = '.planning/phases/01-a/01-01-PLAN.md';
  const plan = (zones) => ({ [path]: `## File Ownership\n\n- OWN: src/auth.ts\n${zones}` });
  const { raised } = await run(
    { ...plan(zones), 'src/tax.ts': 'vat' },
    plan('- DO NOT TOUCH: src/tax.ts\n'),
    {
      request: { description: `Spec: ${path}` },
    },
  );
  expect(raised('PLAN_OWNERSHIP')).toEqual(['BLOCKER src/tax.ts']);
});
