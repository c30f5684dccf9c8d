import { describe, expect, test } from '@jest/globals';
import { checkFiles } from '../support/check.js';

const AUTH = 'export function login() {}\n';
const BASE = { 'src/auth.ts': AUTH, 'src/billing.ts': 'export const rate = 3;\n' };
const PLAN = 'docs/plans/codes.md';
const OPEN = '- [ ] Modify `src/auth.ts`\n- [ ] Modify `src/ghost.ts`\n';
const TICKED = OPEN.replaceAll('[ ]', '[x]');
const PLAIN = OPEN.replaceAll('[ ] ', '');
const [BLOCKS, WARNS] = ['BLOCKER', 'WARN'].map((it) => `${it} FILE_MISSING src/ghost.ts`);
const UNTRUE = 'WARN TASK_NOT_DONE src/ghost.ts';

async function raised(plan: string, { branch = {}, base = {}, ...more } = {}) {
  const scenario = { base: { ...BASE, ...base }, branch: { [PLAN]: plan, ...branch }, ...more };
  return (await checkFiles(scenario)).all;
}

describe('a plan that says it is done, with no work to show', () => {
  test.each([
    [TICKED, UNTRUE],
    ['- [ ] Modify `src/auth.ts`\n- [x] Create `src/ghost.ts`', UNTRUE],
    ['- [x] Create `src/billing.ts`\n- [x] Modify `src/ghost.ts`', UNTRUE],
    ['- Modify `src/ghost.ts`\n\n- [x] Ask for a code', WARNS, UNTRUE],
    ['- [x] Delete `src/billing.ts`', 'WARN TASK_NOT_DONE src/billing.ts'],
    ['- ✅ Modify `src/ghost.ts`', UNTRUE],
    [`## Codes ✅\n\n${PLAIN}`, UNTRUE],
    [`## Completed\n\n${OPEN}`, UNTRUE],
    [`Status: Complete\n\n${TICKED}`, UNTRUE],
    [`Status: Complete\n\n${OPEN}`, BLOCKS],
    [`---\nstatus: done\n---\n${PLAIN}`, WARNS],
    [`# Codes ✅\n\n${PLAIN}`, WARNS],
    [`Status: Complete overhaul planned\n\n${PLAIN}`, BLOCKS],
    [`Status: Closed beta\n\n${PLAIN}`, BLOCKS],
    [`Status: Fixed-price billing\n\n${PLAIN}`, BLOCKS],
    [`It returns:\n\n\`\`\`yaml\nstatus: cancelled\n\`\`\`\n\n${PLAIN}`, BLOCKS],
  ])('%j', async (plan, ...concerns) => {
    expect((await raised(plan)).sort()).toEqual(concerns.sort());
  });

  test('new tasks in a plan that base has as finished', async () => {
    const old = 'Status: Done\n\n- [x] Create `src/billing.ts`\n';
    expect(await raised(old + OPEN, { base: { [PLAN]: old } })).toEqual([BLOCKS]);
  });

  test('an empty summary', async () => {
    const phase = '.planning/phases/01-codes/01-01';
    const branch = { [`${phase}-PLAN.md`]: PLAIN, [`${phase}-SUMMARY.md`]: '' };
    expect((await checkFiles({ base: BASE, branch })).all).toEqual([WARNS]);
  });
});

describe('a true record stays quiet', () => {
  const gone = { earlier: [{ 'src/ghost.ts': 'a' }], base: { 'src/ghost.ts': null } };
  const made = '- [ ] Create `src/auth.ts`\n- [ ] Create `src/billing.ts`\n';

  test.each([
    ['its files are there', '- [x] Modify `src/auth.ts`\n- [x] Create `src/billing.ts`', {}],
    ['a file is gone since', TICKED, gone],
    ['under a status, too', `Status: Shipped in 2.0\n\n${PLAIN}`, gone],
    ['git ignores a file', TICKED, { base: { '.gitignore': 'ghost.ts\n' } }],
    ['it deleted a file', '- [x] Create `src/ghost.ts`\n- [x] Delete `src/ghost.ts`', {}],
    ['nobody kept its boxes', `Status: Completed March 2026\n\n${made}${OPEN}`, {}],
    ['it was given up', `Status: Rejected\n\n${OPEN}`, {}],
    ['it was replaced', `Status: Superseded draft\n\n${OPEN}`, {}],
    ['base has its lines', `Status: Done\n\n${OPEN}`, { base: { [PLAN]: OPEN } }],
  ])('%s', async (_name, plan, more) => {
    expect(await raised(plan, more)).toEqual([]);
  });
});

describe('comments and white space are no work', () => {
  test.each([
    [`${AUTH}// todo\n`, [BLOCKS]],
    [`/* soon */\n\n${AUTH.replace(' {}', ' {\n}')}`, [BLOCKS]],
    [`${AUTH}login();\n`, []],
  ])('%j', async (code, concerns) => {
    expect(await raised(OPEN, { branch: { 'src/auth.ts': code } })).toEqual(concerns);
  });

  test('nor in a new file', async () => {
    const plan = 'Create `src/otp.py`. Modify `src/ghost.ts`.';
    expect(await raised(plan, { branch: { 'src/otp.py': '# todo\n' } })).toEqual([BLOCKS]);
  });

  test('and do not lower drift', async () => {
    const branch = { 'src/auth.ts': `${AUTH}// todo\n` };
    const later = { 'src/auth.ts': 'export function signIn() {}\n' };
    expect(await raised('Modify `src/auth.ts`.', { branch, later })).toEqual([
      'BLOCKER GIT_AFFECTED_FILES_CHANGED src/auth.ts',
    ]);
  });
});

test.each([
  ['Modify', true, []],
  ['Modify', false, [BLOCKS]],
  ['See', false, []],
])('the marker on "%s", where allow_self_override is %s', async (verb, isAllowed, concerns) => {
  const plan = `${verb} \`src/ghost.ts\`. <!-- pre-gauntlet-ignore -->`;
  expect(await raised(plan, { settings: { allow_self_override: isAllowed } })).toEqual(concerns);
});

test('a tick in the introduction leaves the code checked', async () => {
  const code = '```ts\nimport { renew } from "./auth";\n```';
  const plan = `**Approved** ✅\n\n- [ ] Create \`src/otp.ts\`:\n\n${code}\n`;
  expect(await raised(plan)).toEqual([expect.stringContaining('renew')]);
});

test('a file that has a dash in its name is found', async () => {
  const base = { 'src/sign–in.ts': '', 'src/sign-up.ts': '' };
  expect(await raised('Modify `src/sign–in.ts` and `src/sign‑up.ts`.', { base })).toEqual([]);
});

test.each([
  ['docs/adr/0007-template-engine.md', BLOCKS],
  ['docs/adr/0008-use-a-template.md', BLOCKS],
  ['docs/specs/email-templates.md', BLOCKS],
  ['docs/decisions/0007-template-engine.md', WARNS],
  ['docs/specs/invoice-template.md', WARNS],
  ['docs/adr/adr-000-template.md'],
  ['docs/plans/YYYY-MM-DD-plan.template.md'],
])('%s, with "template" in its name', async (path, ...concerns) => {
  expect((await checkFiles({ base: BASE, branch: { [path]: OPEN } })).all).toEqual(concerns);
});
