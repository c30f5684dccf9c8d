import { describe, expect, test } from '@jest/globals';
import { align, foundIn } from '../../src/alignment/align.js';
import { applyCommand } from '../../src/alignment/apply.js';
import { emptyLedger, type Ledger } from '../../src/alignment/ledger.js';
import { bareCode } from '../../src/code/tokens.js';
import { textDigest } from '../../src/core/digest.js';
import { tokensOf } from '../../src/code/tokens.js';
import { addsEntries } from '../../src/facts/drift/catalogues.js';
import { check, checkFiles, checkRepo } from '../support/check.js';

const DRIFT = 'GIT_AFFECTED_FILES_CHANGED';
const LOGIN = 'export function login(user) {\n  return 1;\n}\n';
const AUTH = `${LOGIN}\nexport function logout() {\n  return 2;\n}\n`;
const auth = (from: string, to: string) => ({ 'src/auth.ts': AUTH.replace(from, to) });
const base = {
  'src/auth.ts': AUTH,
  'src/tax.ts': 'export const rate = 3;\n',
  'locales/en.json': '{\n  "signIn": "Sign in"\n}\n',
};
const spec = (text: string) => ({ 'docs/specs/login.md': `# Login\n\n${text}\n` });

const MODIFY = 'Modify `src/auth.ts`.';
const CALLS = 'Modify `src/tax.ts`. It calls `login()` of `src/auth.ts`.';
const BODY = auth('return 1', 'return 10');
const SIGNATURE = auth('user', 'user, code');
const REMOVAL = auth(LOGIN, '');
const DELETION = { 'src/auth.ts': null };
const TAXED = { 'src/tax.ts': 'export const rate = 4;\n' };
const WHY = '## Why\n\n`login()` in `src/auth.ts` is all that we have.\n\n## What changes\n\n';
const LISTED = '## Files affected\n\n- `src/auth.ts`';
const TWO_MORE = 'Create `src/otp.ts`. Create `src/sms.ts`.';

describe('the grade by symbol, by claim and by file', () => {
  test.each<[string, string, object, string, object?]>(
    [
      ['an ordered file', MODIFY, BODY, 'BWB'],
      ['a comment', MODIFY, auth('  return 1', '  // One.\n  return 1'), 'IIB'],
      ['a file that is left alone', 'Do not touch `src/auth.ts`.', BODY, 'IIB'],
      [
        'one that is changed while another is kept',
        `Leave \`src/tax.ts\` alone and modify \`src/auth.ts\`.`,
        BODY,
        'BWB',
      ],
      ['its deletion', 'Do not touch `src/auth.ts`.', DELETION, 'IIB'],
      ['a file that is mentioned', 'See `src/auth.ts`.', BODY, 'IIB'],
      ['the deletion of one that is relied on', 'See `src/auth.ts`.', DELETION, 'BBB'],
      ['the deletion of one that is not', 'Background: `src/auth.ts`', DELETION, 'WWB'],
      [
        'unless it had a named symbol',
        'Background: `src/auth.ts`\n\nCall `login()`.',
        DELETION,
        'BBB',
      ],
      ["a task's only file", '- [ ] Wire the code through `src/auth.ts`', BODY, 'BWB'],
      ["a task's second file", '- [ ] Modify `src/tax.ts`. Background: `src/auth.ts`', BODY, 'IIB'],
      ['a file that a task reads', '- [ ] See `src/auth.ts`', BODY, 'IIB'],
      ['a file to delete', 'Delete `src/auth.ts`, with `logout()`.', BODY, 'BWB'],
      ['a cited line', 'See `src/auth.ts:2`.', BODY, 'BWB'],
      ['another line', 'See `src/auth.ts:6`.', BODY, 'IIB'],
      ['the body of a cited symbol', CALLS, BODY, 'BWB'],
      ['one that only a sample calls', 'See `src/auth.ts`.\n\n```ts\nlogin(a);\n```', BODY, 'IIB'],
      ['its signature', CALLS, SIGNATURE, 'BBB'],
      ['its removal', CALLS, REMOVAL, 'BBB'],
      ['a file to create', 'Create `src/otp.ts`.', { 'src/otp.ts': 'x' }, 'BBB'],
      [
        'a new translation',
        'Modify `locales/en.json`.',
        { 'locales/en.json': '{\n  "signIn": "Sign in",\n  "b": "B"\n}\n' },
        'IIB',
      ],
      [
        'a named key',
        'Modify `locales/en.json`.\n\nShow `signIn`.',
        { 'locales/en.json': '{}' },
        'BBB',
      ],
      ['a file that the branch changed', `${CALLS} ${TWO_MORE}`, REMOVAL, 'WWB', auth('2', '20')],
      ['a ticked file that is gone', `- [x] ${MODIFY}\n- [ ] ${TWO_MORE}`, DELETION, 'WWB'],
      ['a symbol of the motive alone', WHY, BODY, 'IIB'],
      ['its removal', WHY, REMOVAL, 'WWB'],
      ['one that the work names too', `${WHY} Call \`login()\`.`, BODY, 'BWB'],
      ['one beside what is ordered', `${WHY} Modify \`logout()\` in \`src/auth.ts\`.`, BODY, 'IIB'],
      ['one in a file that is ordered changed', `${WHY} ${MODIFY}`, BODY, 'BWB'],
      ['a namesake', '## Why\n\nSee `src/auth.ts`.\n\n## How\n\nLog `login`.', BODY, 'IIB'],
      ['its removal', '## Why\n\nSee `src/auth.ts`.\n\n## How\n\nLog `login`.', REMOVAL, 'WWB'],
      ['a file that is only listed', LISTED, BODY, 'IIB'],
      ['one with a word on it', `${LISTED} for the codes`, BODY, 'BWB'],
      ['one of a task', `${LISTED}\n\n- [ ] Ask for a code`, BODY, 'BWB'],
      ['its deletion', LISTED, DELETION, 'BBB'],
      [
        'a file that both sides add',
        '- [x] Create `src/otp.ts`',
        { 'src/otp.ts': 'x' },
        'WWB',
        { 'src/otp.ts': 'y' },
      ],
      ['carried out: an edit', CALLS, SIGNATURE, 'IIB', TAXED],
      ['carried out: a removed name', CALLS, REMOVAL, 'WWB', TAXED],
      ['carried out: a removed file', CALLS, DELETION, 'WWB', TAXED],
      [
        'carried out: as ordered',
        'Modify `src/tax.ts`. Delete `src/auth.ts`.',
        DELETION,
        'IIB',
        TAXED,
      ],
      [
        'carried out: left alone',
        'Modify `src/tax.ts`. Do not touch `src/auth.ts`.',
        DELETION,
        'IIB',
        TAXED,
      ],
    ].map(([name, text, later, grades, next]) => [name, text, later, grades, next]),
  )('%s', async (_name, text, later, grades, next) => {
    let found = '';
    for (const drift_precision of ['symbol', 'claim', 'file']) {
      const { of } = await checkFiles({
        base,
        branch: spec(text),
        next,
        later,
        settings: { drift_precision },
      });
      found += of(DRIFT)
        .map(({ severity }) => severity[0])
        .join('');
    }
    expect(found).toBe(grades);
  });
});

test('the drift of work that is carried out is one note, without ignored paths', async () => {
  const { of } = await checkFiles({
    base,
    branch: { ...spec(`${CALLS} See \`locales/en.json\`.`), ...TAXED },
    later: { ...BODY, 'src/tax.ts': 'export const rate = 5;\n', 'locales/en.json': '{}' },
    settings: { ignore_paths: ['locales/**'] },
  });
  expect(of(DRIFT)).toMatchObject([
    { severity: 'INFO', message: expect.stringContaining(': `src/auth.ts`, `src/tax.ts`.') },
  ]);
});

test('drift that breaks nothing is one note, which says why', async () => {
  const { of } = await checkFiles({
    base,
    branch: spec(`${MODIFY} See \`src/tax.ts\`.`),
    later: { ...TAXED, ...auth('  return 1', '  // One.\n  return 1') },
  });
  expect(of(DRIFT).map(({ message }) => message)).toEqual([
    'Only comments or formatting changed: `src/auth.ts`. The spec only mentions or lists it: `src/tax.ts`.',
  ]);
});

test("a bare `spec.md` is the change's own", async () => {
  const other = 'openspec/specs/tax/spec.md';
  const { change } = await checkFiles({
    base: { [other]: 'Tax.' },
    branch: {
      'openspec/changes/a/design.md': `See \`spec.md\`.\n\nIt is like \`${other}\`.`,
      'openspec/changes/a/specs/login/spec.md': 'Login.',
    },
  });
  expect(change.specs[0].references[0].path).toBe('openspec/changes/a/specs/login/spec.md');
});

test.each([
  ['Related: `src/gone.ts`', []],
  ['## Further reading\n\n- `src/gone.ts` holds the parser', []],
  ['| Source | Finding |\n|-|-|\n| `src/gone.ts` | It is slow |', []],
  ['<read_first>\n- docs/gone.md\n</read_first>', []],
  ['<read_first>\n- src/gone.ts\n</read_first>', ['WARN src/gone.ts']],
  ['| Source | Target |\n|-|-|\n| `src/gone.ts` | `src/new.ts` |', ['WARN src/gone.ts']],
  ['## Related\n\n- [Tax](../gone.md)', ['WARN ../gone.md']],
])('background reading need not exist: %j', async (text, expected) => {
  expect((await checkFiles({ base, branch: spec(text) })).raised('FILE_MISSING')).toEqual(expected);
});

test.each([
  ['a.ts', "f(a, 'b');", '/** Why. */\nf(\n  a, // One.\n  "b",\n)', true],
  ['a.tsx', 'const a = x => <b />', 'const a = (x) => (\n  <b />\n);', true],
  ['a.ts', 'f("a b")', 'f("a  b")', false],
  ['a.ts', 'f("// a")', 'f("// b")', false],
  ['a.ts', '(a + b) * c', 'a + b * c', false],
  ['a.css', 'a { b: url(https://a) }', 'a { b: url(https://b) }', false],
  ['a.go', 'var a int', '//go:embed a\nvar a int', false],
  ['a.py', 'def f(a):\n    pass', 'def f(\n    a,\n):\n    """Why."""\n\n    pass  # No.', true],
  ['a.py', 'if a:\n    b\nc', 'if a:\n    b\n    c', false],
  ['a.py', 'run(\n    """a"""\n)', 'run(\n    """b"""\n)', false],
  ['a.yml', 'a: b', '# Why.\na:   b\n', true],
  ['a.yml', 'a: b#c', 'a: b#d', false],
  ['a.sh', "echo '$a'", 'echo "$a"', false],
  ['a.sql', 'select 1', '-- Why.\nselect\n  1;', true],
  ['a.html', '<b>a</b>', '<!-- Why. -->\n<b>\n  a\n</b>', true],
  ['a.unknown', 'a', 'a # b', false],
])('in %s, from %j to %j is only formatting: %s', (path, before, after, isSame) => {
  expect(bareCode(path, before) === bareCode(path, after)).toBe(isSame);
});

const keys = (count: number) =>
  Array.from({ length: count }, (_, index) => `k${index}: v\n`).join('');

test.each([
  ['lib/l10n/app_de.arb', '{"a": "A"}', '{"a": "A", "b": "B"}', true],
  ['config/locales/de.yml', 'a: A\n', `a: B\n${keys(5)}`, true],
  ['config/locales/de.yml', 'a: A\n', 'a: B\n', false],
  ['config/locales/de.yml', 'a: A\nb: B\n', 'a: A\nc: C\n', false],
  ['config/server.yml', 'a: A\n', 'a: A\nb: B\n', false],
  ['src/i18n/loader.ts', 'load();', 'reset(); load();', false],
  ['.github/CODEOWNERS', 'a @a\n', 'a @a\nb @b\n', true],
  ['src/index.ts', "export { a } from './a';", "export { a, b } from './a';", true],
  ['src/index.ts', "export { a, b } from './a';", "export { a } from './a';", false],
  [
    'shop/__init__.py',
    'from .a import (\n    a,\n)\n',
    'from .a import (\n    a,\n    b,\n)\n',
    true,
  ],
  ['src/lib.rs', 'pub mod a;\nfn f() {}\n', 'pub mod a;\npub mod b;\n\nfn f() {}\n', true],
  ['src/index.ts', "import 'a';\nrun();\n", "import 'a';\nguard();\nrun();\n", false],
  [
    'a.ts',
    'const r = [\n  { a: 1 }\n];',
    'const r = [\n  { a: 1 },\n  {\n    a: 2,\n  }\n];',
    true,
  ],
  ['a.ts', 'const r = [\n  { a: 1 },\n];', 'const r = [\n  { a: 2 },\n];', false],
  ['a.ts', 'const r = [\n  a,\n];', 'const r = [\n  a,\n  b,\n];\nrun(r);', false],
  ['a.py', "APPS = ['a']\n", "import b\nAPPS = ['a', b]\n", true],
  ['a.js', "app.get('/a', a);", "app.get('/a', a);\napp.post('/b', b);", true],
  ['a.js', "app.get('/a', a);", "app.use(guard);\napp.get('/a', a);", false],
  ['a.ts', 'const h = {\n  a: onA,\n};', 'const h = {\n  a: onA,\n  b: onB,\n};', true],
  ['a.ts', 'const h = {\n  a: onA,\n};', 'const h = {\n  a: onA,\n  strict: true,\n};', false],
  ['a.vue', '<nav>\n\t<Item a />\n</nav>', '<nav>\n\t<Item a />\n    <Item b />\n</nav>', true],
  ['a.vue', '<nav>\n  <Item a />\n</nav>', '<nav>\n  <Item a />\n  <Search />\n</nav>', false],
  ['a.ts', 'function f(\n  a,\n) {}', 'function f(\n  a,\n  b,\n) {}', false],
])('in %s, from %j to %j adds to a list: %s', (path, before, after, adds) => {
  const [old, now] = [tokensOf(path, before), tokensOf(path, after)];
  expect(addsEntries(path, [before, after], [old, now])).toBe(adds);
});

const ORIGIN = { by: 'writer', at: '2026-01-01T00:00:00Z', comment: 1 };

function decided(ledger: Ledger, verb: 'ack' | 'ignore' | 'update' | 'undo') {
  return applyCommand(ledger, { verb, ids: [], reason: '' }, ORIGIN) as Ledger;
}

describe("a feature's documents", () => {
  const [PLAN, TASKS, PRD] = ['plan', 'tasks', 'spec'].map((name) => `specs/001-login/${name}.md`);
  const feature = {
    [PLAN]: 'See `src/auth.ts`.',
    [TASKS]: `- [ ] ${MODIFY}`,
    [PRD]: 'Users log in.',
  };
  const plans = (second = MODIFY) => ({
    '.planning/phases/01-a/01-01-PLAN.md': MODIFY,
    '.planning/phases/01-a/01-02-PLAN.md': `${second} Then rest.`,
  });
  const places = ({ of }) => of(DRIFT).map(({ severity, spec }) => `${severity} ${spec}`);

  test('share one concern, in the document that it affects most', async () => {
    expect(places(await checkFiles({ base, branch: feature, later: BODY }))).toEqual([
      `BLOCKER ${TASKS}`,
    ]);
  });

  test('an edit of any of them after the merge clears it, even if the anchor is remembered', async () => {
    const { repo } = await check({ base, branch: feature, later: BODY });
    repo.commit({ [PRD]: 'Users sign in.' });
    repo.git('merge', '--no-edit', 'main');
    repo.commit({ 'specs/001-login/research.md': 'Notes.' });
    const { memo, raised } = await checkRepo(repo);
    expect(raised(DRIFT)).toEqual(['BLOCKER src/auth.ts']);
    const anchors = [
      { ...memo.anchors[0], spec: PRD, digest: textDigest('Users sign in.') },
      { ...memo.anchors[0], spec: TASKS, digest: textDigest(feature[TASKS]) },
    ];
    repo.commit({ [PRD]: 'Users sign in with ten.' });
    for (const kept of [undefined, memo, { ...memo, anchors }]) {
      expect((await checkRepo(repo, { request: { memo: kept } })).of(DRIFT)).toEqual([]);
    }
  });

  test('an edit of any of them lets `update` settle it', async () => {
    const before = await checkFiles({ base, branch: feature, later: BODY });
    const ledger = decided(align(foundIn(before), emptyLedger('head'), 0).ledger, 'update');
    const after = await checkFiles({
      base,
      branch: feature,
      next: { [PLAN]: 'New.' },
      later: BODY,
    });
    expect([before, after].map((it) => align(foundIn(it), ledger, 1).verdict.status)).toEqual([
      'NEEDS_ALIGNMENT',
      'COMPLETE',
    ]);
  });

  test("an `update` that waits under one document's digest still waits", async () => {
    const found = foundIn(await checkFiles({ base, branch: feature, later: BODY }));
    const ledger = decided(align(found, emptyLedger('head'), 0).ledger, 'update');
    ledger.entries[0].drift.specDigest = textDigest(feature[TASKS]);
    expect(align(found, ledger, 1).verdict.status).toBe('NEEDS_ALIGNMENT');
  });

  test('a decision on the concern of another of them holds', async () => {
    const alone = await checkFiles({ base, branch: { [PLAN]: MODIFY }, later: BODY });
    const ledger = decided(align(foundIn(alone), emptyLedger('head'), 0).ledger, 'ignore');
    const together = await checkFiles({ base, branch: feature, later: BODY });
    expect(align(foundIn(together), ledger, 1).verdict.issues).toMatchObject([
      { resolution: 'IGNORE' },
    ]);
  });

  test("a phase's plans are separate pieces of work", async () => {
    const { repo, of } = await check({ base, branch: plans(), later: BODY });
    expect(of(DRIFT)).toHaveLength(2);
    repo.git('merge', '--no-edit', 'main');
    repo.commit(plans(`${MODIFY} It returns ten.`));
    expect(places(await checkRepo(repo))).toEqual([`BLOCKER ${Object.keys(plans())[0]}`]);
  });

  test('nor is a design one with the specs beside it', async () => {
    const branch = { 'docs/design.md': MODIFY, 'docs/tax.md': 'Modify `src/tax.ts`.' };
    const settings = { specs: ['docs/*.md'] };
    const { change } = await checkFiles({ base, branch, settings });
    expect(change.specs[0].feature).toHaveLength(1);
  });
});

describe('after base changes the file again', () => {
  const NAMES = 'Modify `login()` in `src/auth.ts`. It must call `logout()`.';
  const again = (files, from: string, to: string) => ({
    'src/auth.ts': files['src/auth.ts'].replace(from, to),
  });

  test.each(
    [
      ['ack', 'another edit', BODY, again(BODY, '10', '11'), 'ACKNOWLEDGE'],
      [
        'ack',
        'an edit after the signature that was read',
        SIGNATURE,
        again(SIGNATURE, '1', '9'),
        'ACKNOWLEDGE',
      ],
      ['ack', 'a signature that is put back', SIGNATURE, BODY, 'ACKNOWLEDGE'],
      ['ack', 'a new signature', BODY, SIGNATURE, null],
      ['ack', 'a second new signature', SIGNATURE, again(SIGNATURE, 'code', 'otp'), null],
      ['ack', 'a removed symbol', BODY, again(BODY, 'logout', 'leave'), null],
      ['ack', 'a deletion', BODY, DELETION, null],
      ['ack', 'any edit, by file', BODY, again(BODY, '10', '11'), null, 'file'],
      ['ignore', 'another edit', BODY, again(BODY, '10', '11'), null],
    ].map(([verb, what, first, second, resolution, precision = 'symbol']) => ({
      verb,
      what,
      first,
      second,
      resolution,
      precision,
    })),
  )('$verb, then $what: $resolution', async ({ verb, first, second, resolution, precision }) => {
    const found = async (later) =>
      foundIn(
        await checkFiles({
          base,
          branch: spec(NAMES),
          later,
          settings: { drift_precision: precision },
        }),
      );
    const ledger = decided(align(await found(first), emptyLedger('head'), 0).ledger, verb);
    expect(align(await found(second), ledger, 1).verdict.issues).toMatchObject([{ resolution }]);
  });

  test('an `ack` covers no other file, and `undo` ends it for good', async () => {
    const branch = spec(`${MODIFY} Modify \`src/tax.ts\`.`);
    const next = async (ledger: Ledger, later) =>
      align(foundIn(await checkFiles({ base, branch, later })), ledger, 0);
    const acked = decided((await next(emptyLedger('head'), BODY)).ledger, 'ack');
    const { verdict, ledger } = await next(acked, { ...again(BODY, '10', '11'), ...TAXED });
    expect(verdict.issues.map(({ resolution }) => resolution)).toEqual(['ACKNOWLEDGE', null]);
    expect((await next(decided(ledger, 'undo'), BODY)).verdict.status).toBe('NEEDS_ALIGNMENT');
  });
});

test.each([
  ['Add a code to `src/auth.ts`.', 'INFO harmless drift'],
  ['- [ ] Add a code to `src/auth.ts`', 'BLOCKER src/auth.ts'],
  [MODIFY, 'BLOCKER src/auth.ts'],
])('in an edited spec, drift under the old line %s is %s', async (line, expected) => {
  const branch = spec(`${line}\n\nAsk the team first.`);
  const { raised } = await checkFiles({ base: { ...base, ...spec(line) }, branch, later: BODY });
  expect(raised(DRIFT)).toEqual([expected]);
});

test('for work that is carried out, a removed name is a note once base is merged', async () => {
  const scenario = { base, branch: spec(CALLS), next: TAXED, later: REMOVAL };
  const { repo, raised } = await check(scenario);
  expect(raised(DRIFT)).toEqual(['WARN src/auth.ts']);
  repo.git('merge', '--no-edit', 'main');
  expect((await checkRepo(repo)).raised(DRIFT)).toEqual(['INFO harmless drift']);
});

test("the spec's own work on base blocks only until the branch merges it", async () => {
  const branch = spec(`${MODIFY} ${TWO_MORE} Create \`src/mail.ts\`.`);
  const { repo, raised } = await check({ base, branch, later: { ...BODY, 'src/otp.ts': 'x' } });
  expect(raised(DRIFT).sort()).toEqual(['BLOCKER src/auth.ts', 'BLOCKER src/otp.ts']);
  repo.git('merge', '--no-edit', 'main');
  expect((await checkRepo(repo)).all).toEqual(['WARN FILE_ALREADY_EXISTS src/otp.ts']);
});

test("four of the spec's new files on base are one warning", async () => {
  const paths = ['a', 'b', 'c', 'd'].map((name) => `src/${name}.ts`);
  const branch = spec(paths.map((path) => `Create \`${path}\`.`).join(' '));
  const later = Object.fromEntries(paths.map((path) => [path, 'x']));
  const { all } = await checkFiles({ base, branch, later });
  expect(all).toEqual(['WARN FILE_ALREADY_EXISTS src/a.ts']);
});
