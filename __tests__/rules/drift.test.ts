import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { check, checkFiles, checkRepo } from '../support/check.js';
import { createRepo } from '../support/repo.js';

const DRIFT = 'GIT_AFFECTED_FILES_CHANGED';
const SPEC = 'docs/specs/login.md';
const AUTH =
  'export function login() {\n  return 1;\n}\n\nexport function logout() {\n  return 2;\n}\n';
const NEW_LOGIN = AUTH.replace('return 1', 'return 10');
const base = {
  'src/auth.ts': AUTH,
  'README.md': 'Hello\n',
  'package.json': '{}\n',
  'db/schema.sql': 'select 1;',
};
const spec = (text) => ({ [SPEC]: `# Login\n\n${text}\n` });
const branch = spec('Modify `src/auth.ts`.');
const later = { 'src/auth.ts': NEW_LOGIN };
const schemas = { schema_files: ['db/schema.sql'] };

test('an edit on base blocks the line that names the file, with the commit and a diff', async () => {
  const { of, repo } = await check({ base, branch, later });
  const [concern, ...others] = of(DRIFT);
  expect(others).toEqual([]);
  expect(concern).toMatchObject({
    severity: 'BLOCKER',
    subject: 'src/auth.ts',
    location: { path: SPEC, line: 3 },
  });
  expect(concern.evidence_refs[0].excerpt).toContain(
    `${repo.git('rev-parse', '--short=7', 'main')} Move on`,
  );
  expect(concern.evidence_refs[1].excerpt).toContain('-  return 1;\n+  return 10;');
});

test('a rename suggests the new name', async () => {
  const { of } = await check({
    base,
    branch,
    later: { 'src/auth.ts': null, 'src/session.ts': AUTH },
  });
  expect(of(DRIFT)).toMatchObject([
    {
      severity: 'BLOCKER',
      subject: 'src/auth.ts',
      suggestion: 'src/session.ts',
      drift: { fileExists: false },
    },
  ]);
});

test.each([
  ['a deletion', { later: { 'src/auth.ts': null } }, ['BLOCKER src/auth.ts']],
  [
    'a deletion behind a bare name',
    { branch: spec('See `auth.ts`.'), later: { 'src/auth.ts': null } },
    ['BLOCKER src/auth.ts'],
  ],
  [
    'an addition',
    { branch: spec('Create `src/otp.ts`.'), later: { 'src/otp.ts': 'x' } },
    ['BLOCKER src/otp.ts'],
  ],
  ['a binary file', { later: { 'src/auth.ts': Buffer.from([0, 1]) } }, ['BLOCKER src/auth.ts']],
  [
    'deleted prose',
    { branch: spec('Update `README.md`.'), later: { 'README.md': null } },
    ['BLOCKER README.md'],
  ],
  [
    'a named symbol',
    { branch: spec('Change `login()` in `src/auth.ts`.') },
    ['BLOCKER src/auth.ts'],
  ],
  [
    'another symbol',
    { branch: spec('Change `logout()` in `src/auth.ts`.') },
    ['INFO harmless drift'],
  ],
  [
    'another symbol, by file',
    { branch: spec('Change `logout()` in `src/auth.ts`.'), settings: { drift_precision: 'file' } },
    ['BLOCKER src/auth.ts'],
  ],
  [
    'prose',
    { branch: spec('Update `README.md`.'), later: { 'README.md': 'Hi\n' } },
    ['INFO harmless drift'],
  ],
  [
    'a manifest',
    { branch: spec('Update `package.json`.'), later: { 'package.json': '[]' } },
    ['INFO harmless drift'],
  ],
  [
    'a ticked line',
    { branch: spec('- [x] Modify `src/auth.ts`\n- [ ] Create `src/otp.ts`') },
    ['INFO harmless drift'],
  ],
  [
    'an unnamed schema',
    { later: { 'db/schema.sql': 'select 2;' }, settings: schemas },
    ['WARN db/schema.sql'],
  ],
  [
    'a named schema',
    {
      branch: spec('Edit `db/schema.sql`.'),
      later: { 'db/schema.sql': 'select 2;' },
      settings: schemas,
    },
    ['BLOCKER db/schema.sql'],
  ],
  ['a configured severity', { settings: { severity: { [DRIFT]: 'INFO' } } }, ['INFO src/auth.ts']],
  ['a rule that is off', { settings: { severity: { [DRIFT]: 'OFF' } } }, []],
  ['an ignored path', { settings: { ignore_paths: ['src/**'] } }, []],
  ['a type without git', { settings: { doc_type_rules: { tech: { require_git: false } } } }, []],
  ["the branch's own edit", { branch: { ...branch, ...later }, later: { 'other.ts': '' } }, []],
  ['the same edit on both sides', { branch: { ...branch, ...later } }, []],
  [
    'the same deletion on both sides',
    { branch: { ...branch, 'src/auth.ts': null }, later: { 'src/auth.ts': null } },
    [],
  ],
  [
    'line ends and trailing space',
    { later: { 'src/auth.ts': AUTH.replaceAll('\n', ' \r\n') } },
    [],
  ],
  ['a folder', { branch: spec('Tidy `src/`.') }, []],
  [
    'a rename that the spec knows',
    {
      branch: spec('Modify `src/session.ts`.'),
      later: { 'src/auth.ts': null, 'src/session.ts': AUTH },
    },
    [],
  ],
])('%s', async (_name, scenario, expected) => {
  expect((await checkFiles({ base, branch, later, ...scenario })).raised(DRIFT)).toEqual(expected);
});

test('a branch that only ticks boxes is only warned', async () => {
  const tasks = (box) => spec(`- [${box}] Update \`README.md\`\n- [ ] Modify \`src/auth.ts\``);
  const { raised } = await check({ base: { ...base, ...tasks(' ') }, branch: tasks('X'), later });
  expect(raised(DRIFT)).toEqual(['WARN src/auth.ts']);
});

test("a credentials file's content is not in the evidence", async () => {
  const { of } = await check({
    base: { 'config/.env': 'A=first' },
    branch: spec('Modify `config/.env`.'),
    later: { 'config/.env': 'A=second' },
  });
  expect(of(DRIFT)).toHaveLength(1);
  expect(JSON.stringify(of(DRIFT))).not.toMatch(/first|second/);
});

describe('behind a symbolic link', () => {
  function linked(text) {
    const repo = createRepo({ ...base, 'v2/auth.ts': NEW_LOGIN });
    symlinkSync('src/auth.ts', join(repo.dir, 'login.ts'));
    symlinkSync('src', join(repo.dir, 'lib'));
    repo.commit({});
    repo.branch('work').commit(spec(text));
    return repo;
  }

  test.each([
    ['Modify `login.ts`.', later],
    ['Modify `lib/auth.ts`.', later],
    ['See `lib/auth.ts`.', { 'src/auth.ts': null }],
  ])('%s drifts with the target', async (text, onBase) => {
    const repo = linked(text);
    repo.commitOn('main', onBase);
    expect((await checkRepo(repo)).all).toEqual([`BLOCKER ${DRIFT} src/auth.ts`]);
  });

  test('a link that base points elsewhere has drifted', async () => {
    const repo = linked('Modify `lib/auth.ts`.').switch('main');
    rmSync(join(repo.dir, 'lib'));
    symlinkSync('v2', join(repo.dir, 'lib'));
    repo.commit({});
    expect((await checkRepo(repo.switch('work'))).raised(DRIFT)).toEqual(['BLOCKER lib']);
  });
});

describe('the anchor', () => {
  test('merging base does not clear drift, nor does moving the spec; editing it then does', async () => {
    const { repo, of } = await check({ base, branch, later });
    repo.git('merge', '--no-edit', 'main');
    expect((await checkRepo(repo)).of(DRIFT)).toEqual(of(DRIFT));
    repo.commit({ [SPEC]: null, 'docs/specs/moved.md': branch[SPEC] });
    expect((await checkRepo(repo)).raised(DRIFT)).toEqual(['BLOCKER src/auth.ts']);
    repo.commit({ 'docs/specs/moved.md': 'Modify `src/auth.ts`, which now returns ten.' });
    expect((await checkRepo(repo)).raised(DRIFT)).toEqual([]);
  });

  test("a merge of the branch into base, as CI checks out, keeps the branch's anchor", async () => {
    const { repo } = await check({ base, branch, later });
    repo.git('switch', '--detach', 'main');
    repo.git('merge', '--no-edit', 'work');
    expect((await checkRepo(repo)).raised(DRIFT)).toEqual(['BLOCKER src/auth.ts']);
  });

  test('the memo carries it over a rebase', async () => {
    const { repo, memo } = await check({ base, branch, later });
    repo.git('rebase', 'main');
    expect((await checkRepo(repo)).raised(DRIFT)).toEqual([]);
    expect((await checkRepo(repo, { request: { memo } })).raised(DRIFT)).toEqual([
      'BLOCKER src/auth.ts',
    ]);
  });
});

test('the id survives unrelated commits and a moved line, but not new evidence', async () => {
  const { repo, of } = await check({ base, branch, later });
  const idNow = async () => (await checkRepo(repo)).of(DRIFT)[0].id;
  repo.commitOn('main', { 'other.ts': '' });
  repo.commit(spec('Intro.\n\nModify `src/auth.ts`.'));
  expect(await idNow()).toBe(of(DRIFT)[0].id);
  repo.commitOn('main', { 'src/auth.ts': `${NEW_LOGIN}login();\n` });
  expect(await idNow()).not.toBe(of(DRIFT)[0].id);
});

test('staleness needs a spec, a branch that is behind, and for its age an old merge base', async () => {
  const inFourDays = { request: { now: new Date(Date.now() + 4 * 86_400_000) } };
  const stale = ({ concerns }) =>
    concerns.map(({ rule }) => rule).filter((rule) => rule.startsWith('GIT_STALE'));
  const moved = { 'other.ts': '' };
  expect(stale(await check({ base, branch, later: moved }))).toEqual(['GIT_STALE']);
  expect(stale(await check({ base, branch, later: moved, ...inFourDays }))).toEqual([
    'GIT_STALE',
    'GIT_STALE_TIME',
  ]);
  expect(stale(await check({ base, branch, ...inFourDays }))).toEqual([]);
  expect(stale(await check({ base, branch: { 'a.ts': '' }, later: moved }))).toEqual([]);
});

test('a migration that the spec does not name only warns, even when it is renumbered', async () => {
  const { raised } = await check({
    base,
    branch,
    later: { 'db/schema.sql': null, 'db/002.sql': base['db/schema.sql'] },
    settings: { schema_files: ['db'] },
  });
  expect(raised(DRIFT)).toEqual(['WARN db/schema.sql']);
});

test('a namesake that base adds later hides no drift', async () => {
  const { raised } = await check({
    base,
    branch: spec('Modify `auth.ts`.'),
    later: { ...later, 'mocks/auth.ts': '' },
  });
  expect(raised(DRIFT)).toEqual(['BLOCKER src/auth.ts']);
});

test('where drift is off, a file that base deleted is missing', async () => {
  const { repo } = await check({ base, branch, later: { 'src/auth.ts': null } });
  repo.git('merge', '--no-edit', 'main');
  const settings = { doc_type_rules: { tech: { require_git: false } } };
  expect((await checkRepo(repo, { settings })).raised('FILE_MISSING')).toEqual([
    'BLOCKER src/auth.ts',
  ]);
});

test('a spec that base got by a squash is no longer new on the branch', async () => {
  const { repo } = await check({ base, branch, later: branch });
  repo.commitOn('main', later);
  expect((await checkRepo(repo)).concerns).toEqual([]);
});

test('the memo follows a spec that is moved after a rebase', async () => {
  const { repo, memo } = await check({ base, branch, later });
  repo.git('rebase', 'main');
  repo.commit({ [SPEC]: null, 'docs/specs/sign-in.md': branch[SPEC] });
  expect((await checkRepo(repo, { request: { memo } })).raised(DRIFT)).toEqual([
    'BLOCKER src/auth.ts',
  ]);
});

describe('a merge of base into a branch that edits an older spec', () => {
  const text = (first, last) => spec(`${first}\n\nModify \`src/auth.ts\`.\n\n${last}`);

  test.each([
    ['that only combines the two clears nothing', 'Theirs', text('Ours', 'Theirs'), 1],
    [
      'that brings a line which the branch dropped elsewhere clears nothing',
      'First',
      text('Ours', 'First'),
      1,
    ],
    ['that adds a line is an edit', 'Theirs', text('Ours', 'Theirs\nNew'), 0],
    ['that drops a line is an edit', 'Theirs', text('', 'Theirs'), 0],
    ['that alone changes the spec is an edit', 'Last', text('Ours', 'New'), 0],
  ])('%s', async (_name, onBase, merged, blockers) => {
    const { repo } = await check({
      base: { ...base, ...text('First', 'Last') },
      branch: text('Ours', 'Last'),
      later: { ...later, ...text('First', onBase) },
    });
    repo.git('merge', '--no-commit', 'main');
    repo.commit(merged);
    expect((await checkRepo(repo)).raised(DRIFT)).toHaveLength(blockers);
  });
});

test('staleness has one id, whatever a clone calls base', async () => {
  const { repo, of } = await check({ base, branch, later });
  const request = { base: { name: 'origin/main', commit: repo.git('rev-parse', 'main') } };
  expect((await checkRepo(repo, { request })).of('GIT_STALE')[0].id).toBe(of('GIT_STALE')[0].id);
});

test.each([
  [
    'the spec creates its own',
    'Create `a/auth.ts`.\n\nCreate `b/auth.ts`.\n\nModify `auth.ts`.',
    {},
  ],
  ['there were two already', 'Modify `auth.ts`.', { 'api/auth.ts': 'api' }],
])('a later namesake ties no name to a file if %s', async (_name, text, more) => {
  const { raised } = await check({
    base: { ...base, ...more },
    branch: spec(text),
    later: {
      ...later,
      ...Object.fromEntries(Object.keys(more).map((path) => [path, null])),
      'mocks/auth.ts': '',
    },
  });
  expect(raised(DRIFT)).toEqual([]);
});
