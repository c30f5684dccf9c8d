import { expect, test } from '@jest/globals';
import { check } from '../support/check.js';

const SETTINGS = '.github/pre-gauntlet.yml';
const SPEC = 'docs/specs/a.md';
const base = { 'src/a.ts': '' };

test('a branch that breaks the settings is blocked, spec or not', async () => {
  const broken = await check({ base, branch: { [SETTINGS]: 'mdoe: advisory' } });
  expect(broken.raised('CONFIG_INVALID')).toEqual([`BLOCKER ${SETTINGS}`]);
  expect(broken.of('CONFIG_INVALID')[0].message).toContain('did you mean `mode`');
  expect((await check({ base, branch: { [SETTINGS]: 'mode: advisory' } })).concerns).toEqual([]);
});

test.each([
  ['binary', { [SPEC]: Buffer.from([1, 0, 2]) }, 'not text'],
  ['too large', { [SPEC]: 'a'.repeat(2_100_000) }, 'larger than 2 MB'],
  [
    'too many',
    Object.fromEntries(Array.from({ length: 501 }, (_, n) => [`docs/specs/${n}.md`, `${n}`])),
    'at most 500',
  ],
])('what is %s blocks, and says so', async (_name, branch, cause) => {
  const { of } = await check({ base, branch });
  expect(of('SPEC_UNREADABLE')).toMatchObject([
    { severity: 'BLOCKER', message: expect.stringContaining(cause) },
  ]);
});

test('a PRD is reported as not checked, until it is enabled', async () => {
  const scenario = {
    base,
    branch: { 'docs/prd/a.md': 'Modify `src/a.ts`.\n\nModify `src/gone.ts`.' },
    later: { 'src/a.ts': 'changed' },
  };
  const rules = ({ concerns }) => concerns.map(({ rule }) => rule);
  expect(rules(await check(scenario))).toEqual(['NOT_CHECKED']);
  const enabled = await check({
    ...scenario,
    settings: { doc_type_rules: { prd: { enabled: true } } },
  });
  expect(rules(enabled)).toEqual(['GIT_AFFECTED_FILES_CHANGED', 'FILE_MISSING', 'GIT_STALE']);
});

test('a spec without references says so', async () => {
  const { raised } = await check({ base, branch: { [SPEC]: 'Be nice.' } });
  expect(raised('NOT_CHECKED')).toContain('INFO references');
});

test.each([
  ['deleting', { [SPEC]: null }],
  ['moving', { [SPEC]: null, 'docs/specs/b.md': 'Modify `src/gone.ts`.\n' }],
  ['archiving', { [SPEC]: null, 'docs/archive/a.md': 'Done. Modify `src/gone.ts`.\n' }],
  ['re-saving', { [SPEC]: 'Modify `src/gone.ts`.\r\n' }],
])('%s a spec checks nothing', async (_name, branch) => {
  const { concerns } = await check({
    base: { ...base, [SPEC]: 'Modify `src/gone.ts`.\n' },
    branch,
  });
  expect(concerns).toEqual([]);
});

test('an unreadable document of a disabled type is only not checked', async () => {
  const { concerns } = await check({ base, branch: { 'docs/prd/a.md': Buffer.from([1, 0, 2]) } });
  expect(concerns).toMatchObject([{ rule: 'NOT_CHECKED', subject: 'docs/prd/a.md' }]);
});

test.each([
  ['adds', 'labels: true', 'build_command: [make]', []],
  ['removes', 'build_command: [make]', 'labels: true', [`BLOCKER ${SETTINGS}`]],
])(
  'settings are judged as merged, when base %s what the branch needs',
  async (_verb, old, now, raised) => {
    const file = (first, last = '') => ({ [SETTINGS]: `${first}\nmode: enforce\n\n${last}` });
    const checked = await check({
      base: file(old),
      branch: file(old, 'doc_type_rules: {tech: {require_build: true}}\n'),
      later: file(now),
    });
    expect(checked.raised('CONFIG_INVALID')).toEqual(raised);
  },
);

test('archiving checks nothing, even where `specs` covers the archive', async () => {
  const text = '# Done\n\nModify `src/gone.ts`.\n'.repeat(5);
  const { concerns } = await check({
    base: { [SPEC]: text },
    branch: { [SPEC]: null, 'docs/specs/archive/a.md': `${text}Shipped.\n` },
    settings: { specs: ['docs/specs/**/*.md'] },
  });
  expect(concerns).toEqual([]);
});

test('a finding that only a setting makes a blocker has evidence', async () => {
  const { of } = await check({
    base,
    branch: { [SPEC]: 'Be nice.' },
    settings: { severity: { NOT_CHECKED: 'BLOCKER' } },
  });
  expect(of('NOT_CHECKED').map(({ evidence_refs }) => evidence_refs.length)).toEqual([1, 1]);
});
