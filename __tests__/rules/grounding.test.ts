import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { check, checkRepo } from '../support/check.js';
import { createRepo } from '../support/repo.js';

const SESSION = [
  'export function login(user) {',
  ...Array.from({ length: 8 }, (_, step) => `  step(${step});`),
  '}',
  ...Array.from({ length: 10 }, () => ''),
  'export function logout(user) {',
  '  store.delete(user.id);',
  '}',
  '',
].join('\n');

const BASE = {
  '.gitignore': 'config/local.json\nsite/\n',
  '.specify/memory.md': '',
  'README.md': '# Shop\n',
  'apps/web/.gitignore': '*.gen.ts\n',
  'apps/web/src/lib/cart.ts': 'export {};\n',
  'config/default.json': '{}\n',
  'src/auth.ts': 'export {};\n',
  'src/old.ts': 'export const old = 1;\n',
  'src/session.ts': SESSION,
};

const BLOCKS = 'BLOCKER FILE_MISSING src/gone.ts';
const WARNS = 'WARN FILE_MISSING src/gone.ts';
const GROUNDING = /^(FILE_|SYMBOL_MISSING|LINE_OUT|CITATION_|REFERENCE_)/;
const NESTED = Array.from({ length: 60 }, (_, depth) => `- a\n${'  '.repeat(depth + 1)}`).join('');
const fenced = (text: string, language = '') => `\`\`\`${language}\n${text}\n\`\`\``;

/** A spec's text, and all that it must raise. */
const CASES: [string, ...string[]][] = [
  ['Modify `src/gone.ts`.', BLOCKS],
  [
    'Consumes: `renew(user: string): string` from `src/session.ts`',
    'WARN SYMBOL_MISSING renew(user: string): string',
  ],
  ['Produces: `renew(user: string)` in `src/session.ts`'],
  ['Call the existing `renew()` in `src/session.ts`.', 'WARN SYMBOL_MISSING renew()'],
  ['Update src/gone.ts to refresh the token if it has expired.', BLOCKS],
  ['Update `src/gone.ts` so that it does not throw.', BLOCKS],
  ['Edit `src/gone.ts` to add logging', BLOCKS],
  ['We will change the retry logic in `src/gone.ts`.', BLOCKS],
  ['This change modifies `src/gone.ts`.', BLOCKS],
  ['The plan is to update `src/gone.ts`.', BLOCKS],
  ['Fix the missing check in `src/gone.ts`.', BLOCKS],
  ['Remove `src/gone.ts` (no longer used).', BLOCKS],
  ['**Files:** `src/gone.ts` (throwaway)\n\nTry it out.\n\nRemove `src/gone.ts`.', WARNS],
  ['- [ ] [Backend] Modify `src/gone.ts` to retry when needed', BLOCKS],
  ['Update `src/gone.ts` and the tests in `src/auth.ts`.', BLOCKS],
  [
    '<task><name>A</name><files>src/auth.ts</files><action>Modify src/gone.ts</action></task>',
    BLOCKS,
  ],
  ['src/\n└── gone.ts (modified)', BLOCKS],
  ['To support refunds, modify `src/gone.ts`.', BLOCKS],
  ['- [ ] 2.1 Delete src/gone.ts', BLOCKS],
  ['- [ ] T004 [P] [US1] Update the handler in src/gone.ts', BLOCKS],
  ['- [ ]* 3.2 Remove the call in `src/gone.ts`', BLOCKS],
  ['1. Refactor `src/auth.ts` and `src/gone.ts`', BLOCKS],
  ['Replace `src/gone.ts` with a new implementation', BLOCKS],
  ['In `src/gone.ts`, remove the cache.', BLOCKS],
  ['`src/gone.ts` must be updated.', BLOCKS],
  ['Rename `src/gone.ts` to `src/here.ts`', BLOCKS],
  ['**Files:**\n- Modify: `src/gone.ts:40-52`', BLOCKS],
  ['## Files to modify\n- `src/gone.ts` — add totals', BLOCKS],
  ['| File | Change |\n|-|-|\n| `src/gone.ts` | Update the totals |', BLOCKS],
  [fenced('src/\n└── gone.ts  # MODIFY: add totals'), BLOCKS],
  ['<files>src/gone.ts</files>\n<action>Modify src/gone.ts to log.</action>', BLOCKS],
  ['---\nfiles_modified: [src/gone.ts]\n---\nModify `src/gone.ts`', BLOCKS],
  ['Modify `src/gone.ts`.\n\nAdd a field to `src/gone.ts`.', BLOCKS],
  ['Create `src/otp/code.ts`.\n\nModify `src/gone.ts`.', BLOCKS],
  ['Modify\u00A0“src\\gone.ts”\r\n', BLOCKS],
  ['Modify\uFFFD\uFFFDsrc/gone.ts\uFFFD', BLOCKS],
  ['Modify `lib2/gone.ts`', 'WARN FILE_MISSING lib2/gone.ts'],
  ['Create `tools/new/src/`. Modify `src/gone.ts`.', BLOCKS],
  ['\u001B[31mModify src/gone.ts\u001B[0m', BLOCKS],
  ['We are going to modify `src/gone.ts`.', BLOCKS],
  ['We propose to update `src/gone.ts`.', BLOCKS],
  ['This feature modifies `src/gone.ts`.', BLOCKS],
  ['This requires changes to `src/gone.ts`.', BLOCKS],
  ['#### [MODIFY] src/gone.ts', BLOCKS],
  ['Update the login handler (`src/gone.ts`) to log.', BLOCKS],
  ['Modify the existing rate limiting middleware `src/gone.ts`.', BLOCKS],
  ['- Modify: `src/gone.ts` (keep the old export)', BLOCKS],
  ['- Modify: `src/gone.ts` (generated ids are added)', BLOCKS],
  ['| Path | Op |\n|-|-|\n| `src/gone.ts` | modify |', BLOCKS],
  [fenced('src/\n└── gone.ts  # MODIFY') + '\nWire it in gone.ts.\n\nModify src/gone.ts', BLOCKS],
  ['Import the library.\n\nModify `core/gone.ts`.', 'BLOCKER FILE_MISSING core/gone.ts'],
  ['Modify `.github/workflows/ci.yml`', 'BLOCKER FILE_MISSING .github/workflows/ci.yml'],
  ['Modify `views/cart.hbs`', 'BLOCKER FILE_MISSING views/cart.hbs'],
  [`${NESTED}- [x] Modify src/done.ts\n\n- [ ] Modify src/gone.ts`, BLOCKS],
  [`${NESTED}- Modify src/gone.ts`, BLOCKS],

  ['See `core/gone.ts`.', 'WARN FILE_MISSING core/gone.ts'],
  ['In `src/gone.ts`, add a case.', WARNS],
  ['Add logging to `login()` in `src/gone.ts`.', WARNS],
  ['Option B requires modifying `src/gone.ts`.', WARNS],
  ['[Source: src/gone.ts#Totals]', WARNS],
  ['Change the default path (`config/app.yml`).', 'WARN FILE_MISSING config/app.yml'],
  ['Update `lib/notes.md`', 'WARN FILE_MISSING lib/notes.md'],
  ['Modify `gone.ts`.', 'WARN FILE_MISSING gone.ts'],
  ['See `src/gone.ts` for the details.', WARNS],
  ['The check lives in `src/gone.ts`.', WARNS],
  ['`src/gone.ts` handles refunds.', WARNS],
  ['Add a field to the existing `src/gone.ts`.', WARNS],
  ['- [ ] 2.1 Update the handler\n  - **File**: `src/gone.ts`', WARNS],
  ['Обновить `src/gone.ts`', WARNS],
  ['- Read: `src/gone.ts`', WARNS],
  ['修改 `src/gone.ts`', WARNS],
  ['See [the notes](./notes.md).', 'WARN FILE_MISSING ./notes.md'],
  ['Delete `src/gone/`', 'WARN FILE_MISSING src/gone/'],
  ['The handler in `src/gone.ts` validates tokens.', WARNS],
  ['- `src/new.ts` — new command\n- `src/gone.ts` — add a flag', WARNS],
  ['Update `memory/notes.md`', 'WARN FILE_MISSING memory/notes.md'],
  ['<!-- pre-gauntlet-ignore -->\nModify `src/gone.ts`', 'INFO FILE_MISSING src/gone.ts'],

  ['- [x] Delete src/old.ts'],
  ['- [ ] Delete src/old.ts'],
  ['- [X] Modify `src/gone.ts`\n  - Update `src/gone2.ts`'],
  ['- [x] Create `src/auth.ts`'],
  ['Status: superseded\n\nModify `src/gone.ts` and create `src/auth.ts`.'],
  ['### File List\n- `src/gone.ts` (modified)\n- `src/auth.ts` (new)'],
  ['Modify config/local.json, `site/ref/a.md`, `.cache/state.json` and `apps/web/a.gen.ts`.'],
  ['Modify `src/**/*.test.ts`, `db/<new>_x.sql`, `api/{name}.ts` and `$DIR/run.sh`.'],
  ['Update the README and the CHANGELOG.'],
  ['---\nfiles_modified:\n  - src/new.ts\n---'],
  ['Create `src/otp/code.ts`.\n\nUpdate `otp/code.ts`, then edit `code.ts`.'],
  ['Add totals in src/cart.rs\n\nUpdate src/cart.rs'],
  ['- Test: `src/new.test.ts`\n- Modify: `src/new.test.ts`'],
  ['<files>src/new.ts</files>\n<files>src/new.ts</files>\n<action>Update src/new.ts</action>'],
  ['Create a helper in `src/auth.ts`.'],
  ['Add a field to `src/new.ts`.'],
  ['Create or update `src/new.ts`, and create or update `src/auth.ts`.'],
  ['Create/Update `src/new.ts`. Update or create `src/new2.ts`.'],
  ['Add it to `src/auth.ts` (or create `src/new.ts`).\n\nModify `src/new.ts`.'],
  ['- `src/auth.ts` — new "Limits" section'],
  ['Modify `lib/cart.ts`.'],
  ['Modify `src/added.ts`, and create `src/added.ts`.'],
  ['Do not modify `src/gone.ts`.'],
  ['If it is still there, delete `src/gone.ts`.'],
  ['Update `src/gone.ts` if needed.'],
  ['The test still points at `src/gone.ts`.'],
  ['The old plan said: "Modify `src/gone.ts`".'],
  ['Change `src/gone.ts` to `src/auth.ts` in `README.md`.'],
  ['The tool renames `a.json` to `b.json`, and creates `config/default.json`.'],
  ['The command must:\n- delete `config/cache.json`'],
  ['See `.specify/templates/commands/plan.md` for the workflow.'],
  ['The task deletes `config/cache.json` every night.'],
  ['<action>Modify db/<name>/a.sql</action>'],
  ['Link to it as [the cart](lib/cart.ts).'],
  ['- Read: `src/gone.ts` (a pattern, or any other test)'],
  ['Use exact paths (file.ts:42).'],
  ['Create `src/cart/a.ts`. Modify any file under `src/cart/`.'],
  ['The CLI shall delete `config/cache.json`.'],
  ['WHEN the user resets, delete `config/cache.json`.'],
  ['The upstream `src/gc.h` defines the limit.'],
  ['Copy the runner into `evals/`.\n\nUpdate `core/run.py` and `evals/setup.py`.'],
  ['Copy the runner project in. Update `core/run.py`.'],
  ['Create `src/cart/`.\n\nUpdate `src/cart/mod.rs`.'],
  ['Delete `src/auth.ts`. Create `src/auth.ts` afresh.'],
  ['Create `auth.ts`.'],
  ['This does not require changes to `src/gone.ts`. Zero edits to `src/gone2.ts`.'],
  ['This feature updates `config/state.json` on login.'],

  ['- [ ] Create `src/auth.ts`', 'WARN FILE_ALREADY_EXISTS src/auth.ts'],
  ['- [NEW] `src/auth.ts`', 'WARN FILE_ALREADY_EXISTS src/auth.ts'],
  ['Create the login module at `src/auth.ts`', 'WARN FILE_ALREADY_EXISTS src/auth.ts'],
  ['Add a new file `src/auth.ts`', 'WARN FILE_ALREADY_EXISTS src/auth.ts'],

  ['Change `signIn()` in `src/session.ts`.', 'WARN SYMBOL_MISSING signIn()'],
  ['Update the `signIn` function in `src/session.ts`.', 'WARN SYMBOL_MISSING signIn'],
  ['Update `signIn` in `src/session.ts`.', 'WARN SYMBOL_MISSING signIn'],
  ['See `src/session.ts::signIn()`.', 'WARN SYMBOL_MISSING signIn()'],
  ['In `src/session.ts`, change `signIn()`.', 'WARN SYMBOL_MISSING signIn()'],
  ['Update the `Store` class in `src/session.ts`.', 'WARN SYMBOL_MISSING Store'],
  ['Remove `signIn` from `src/session.ts`.', 'WARN SYMBOL_MISSING signIn'],
  ['Rename `signIn()` to `enter()` in `src/session.ts`.', 'WARN SYMBOL_MISSING signIn()'],
  ['Change `signIn()` and `login()` in `src/session.ts`.', 'WARN SYMBOL_MISSING signIn()'],
  ['Add logging to `signIn()` in `src/session.ts`.', 'WARN SYMBOL_MISSING signIn()'],
  ['Use `signIn()` from `src/session.ts`.', 'WARN SYMBOL_MISSING signIn()'],
  ['Modify `src/session.ts:signIn`.', 'WARN SYMBOL_MISSING signIn'],
  ['Update `login()` to call `audit()` in `src/session.ts`.'],
  ['Extend `login()` with `retryCount` in `src/session.ts`.'],
  ['Change `Session.login(user)` in `src/session.ts`.'],
  ['Add `signIn()` to `src/session.ts`.\n\nChange `signIn()` in `src/session.ts`.'],
  ['Rename `login()` to `signIn()` in `src/session.ts`.'],
  ['Call `audit()` in `src/session.ts`.'],
  ['- [x] Remove `signIn()` from `src/session.ts`'],

  ['See `src/session.ts:400`.', 'WARN LINE_OUT_OF_RANGE src/session.ts:400'],
  ['See `src/session.ts:20-400`.', 'WARN LINE_OUT_OF_RANGE src/session.ts:20-400'],
  ['See line 400 of `src/session.ts`.', 'WARN LINE_OUT_OF_RANGE src/session.ts:400'],
  ['See `src/session.ts:20-30`.', 'WARN LINE_OUT_OF_RANGE src/session.ts:20-30'],
  ['See `src/session.ts:20-25`.'],
  ['See `src/session.ts:23`.'],
  ['See https://github.com/me/shop/blob/1a2b/src/session.ts#L400'],

  ['`logout()` (`src/session.ts:3`) ends it.', 'WARN CITATION_STALE src/session.ts:3'],
  ['`src/session.ts:3` — `store.delete(user.id)`', 'WARN CITATION_STALE src/session.ts:3'],
  ['`src/session.ts:3` contains `let x = 1`', 'WARN CITATION_STALE src/session.ts:3'],
  [
    `See \`src/session.ts:3\`:\n${fenced('store.delete(user.id);', 'ts')}`,
    'WARN CITATION_STALE src/session.ts:3',
  ],
  ['`logout()` — `src/session.ts:3`', 'WARN CITATION_STALE src/session.ts:3'],
  [
    'The call `store.delete(user.id)` at `src/session.ts:3`',
    'WARN CITATION_STALE src/session.ts:3',
  ],
  [
    `Modify \`src/session.ts:3\`, which reads:\n${fenced('store.delete(user.id);', 'ts')}`,
    'WARN CITATION_STALE src/session.ts:3',
  ],
  ['`logout()` (`src/session.ts:21`) and `login()` at `src/session.ts:8`.'],
  ['`src/session.ts:3` → `let x = 1`'],
];

describe('one line at a time', () => {
  const specOf = (index: number) => `docs/specs/case-${index}.md`;
  let result: Awaited<ReturnType<typeof check>>;

  beforeAll(async () => {
    const specs = Object.fromEntries(CASES.map(([text], index) => [specOf(index), text]));
    const branch = { ...specs, 'src/old.ts': null, 'src/added.ts': 'export const a = 2;\n' };
    result = await check({ base: BASE, branch });
  });

  test.each(CASES.map(([text, ...expected], index) => ({ text, expected, index })))(
    '$text',
    ({ expected, index }) => {
      const raised = result.concerns
        .filter(({ spec, rule }) => spec === specOf(index) && GROUNDING.test(rule))
        .map(({ severity, rule, subject }) => `${severity} ${rule} ${subject}`);
      expect(raised).toEqual(expected);
    },
  );

  test('a stale citation says where the code is now', () => {
    const messages = result.of('CITATION_STALE').map(({ message }) => message);
    expect(messages).toContain('`logout()` is now at line 21 of `src/session.ts`.');
  });
});

describe('FILE_MISSING', () => {
  const spec = (text: string) => ({ 'docs/specs/x.md': text });

  test('suggests a rename, the one file of that name, or the one near spelling', async () => {
    const repo = createRepo({ ...BASE, 'src/a.ts': 'a', 'src/signin.ts': 'export const s = 1;\n' });
    repo.commit({ 'src/signin.ts': null, 'src/entry.ts': 'export const s = 1;\n' }, 'Rename it');
    const names = ['src/signin.ts', 'config/cart.ts', 'src/sesion.ts', 'src/b.ts'];
    repo.branch('work').commit(spec(names.map((name) => `- Modify \`${name}\``).join('\n')));
    const found = (await checkRepo(repo)).of('FILE_MISSING');
    expect(found.map(({ severity, suggestion }) => `${severity} ${suggestion}`)).toEqual([
      'BLOCKER src/entry.ts',
      'BLOCKER apps/web/src/lib/cart.ts',
      'BLOCKER src/session.ts',
      'BLOCKER null',
    ]);
    expect(found[0].evidence_refs.map(({ excerpt }) => excerpt)).toEqual([
      '- Modify `src/signin.ts`',
      expect.stringContaining('Rename it'),
    ]);
  });

  test('warns of writing into, or deleting again, a file that base recently removed', async () => {
    const repo = createRepo(BASE);
    repo.commit({ 'src/old.ts': null, 'src/session.ts': null });
    const text = 'Add a field to `src/old.ts`. Delete `src/session.ts`. Create `src/auth.ts`.';
    repo.branch('work').commit(spec(text));
    expect((await checkRepo(repo)).raised('FILE_MISSING')).toEqual([
      'WARN src/old.ts',
      'WARN src/session.ts',
    ]);
  });

  test('only warns of what looks like the code of another repository', async () => {
    const many = Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`src/${n}.ts`, '']));
    const text = 'Modify `core/run.py` and `portal/a.ts`. Create `portal/b.ts`.';
    const { raised } = await check({ base: many, branch: spec(text) });
    expect(raised('FILE_MISSING')).toEqual(['WARN core/run.py', 'WARN portal/a.ts']);
  });

  test("takes `docs/` for this repository's", async () => {
    const { raised } = await check({
      base: { 'README.md': '' },
      branch: { 'specs/001-a/tasks.md': 'Update docs/api.md' },
    });
    expect(raised('FILE_MISSING')).toEqual(['BLOCKER docs/api.md']);
  });

  test('leaves a file that base deleted after the branch left it to drift', async () => {
    const later = { 'src/old.ts': null };
    const { raised } = await check({ base: BASE, branch: spec('Modify `old.ts`'), later });
    expect(raised('FILE_MISSING')).toEqual([]);
    expect(raised('GIT_AFFECTED_FILES_CHANGED')).toEqual(['BLOCKER src/old.ts']);
  });

  test('only notes a line that base already had, and honours ignore_paths', async () => {
    const old = 'Modify `src/gone.ts`\n\n';
    const { raised } = await check({
      base: { ...BASE, ...spec(old) },
      branch: spec(`${old}Modify \`src/gone2.ts\` and \`src/vendor/x.ts\`\n`),
      settings: { ignore_paths: ['src/vendor/**'] },
    });
    expect(raised('FILE_MISSING')).toEqual(['BLOCKER src/gone2.ts', 'INFO src/gone.ts']);
  });

  test('knows what a sibling on base creates, and does not look into a submodule', async () => {
    const repo = createRepo({
      ...BASE,
      'specs/001-cart/plan.md': fenced('src/\n└── cart.ts  # NEW'),
      'specs/002-other/plan.md': 'Create `src/gone.ts`',
      '.planning/phases/01-a/01-01-PLAN.md': '---\nfiles_modified: [src/bag.ts]\n---\n',
    });
    repo.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},src/engine`);
    repo.git('commit', '--quiet', '--message', 'Add a submodule');
    mkdirSync(join(repo.dir, 'src/engine'));
    repo.branch('work').commit({
      'specs/001-cart/tasks.md': 'Update `src/cart.ts`, `src/engine/gc.c` and `src/gone.ts`',
      '.planning/phases/01-a/01-02-PLAN.md': 'Update `src/bag.ts`',
    });
    expect((await checkRepo(repo)).raised('FILE_MISSING')).toEqual(['BLOCKER src/gone.ts']);
  });
});

test('a plan that came after its code gets one warning', async () => {
  const files = ['src/auth.ts', 'src/old.ts', 'src/session.ts', 'config/default.json'];
  const branch = { 'docs/specs/x.md': files.map((file) => `- Create \`${file}\``).join('\n') };
  const found = (await check({ base: BASE, branch })).of('FILE_ALREADY_EXISTS');
  expect(found.map(({ message }) => message)).toEqual([expect.stringContaining('3 more')]);
});

test('a citation of code that the branch itself removes still holds', async () => {
  const text = 'Remove `logout()` from `src/session.ts:21`.';
  const branch = { 'docs/specs/x.md': text, 'src/session.ts': 'export {};\n' };
  const { concerns } = await check({ base: BASE, branch });
  expect(concerns.filter(({ rule }) => GROUNDING.test(rule))).toEqual([]);
});

test('references past max_matches are left, with a warning', async () => {
  const text = '- `src/auth.ts`\n- `src/old.ts`\n';
  const { raised } = await check({
    base: BASE,
    branch: { 'docs/specs/at.md': text, 'docs/specs/past.md': `${text}- Modify \`src/gone.ts\`` },
    settings: { max_matches: 2 },
  });
  expect(raised('REFERENCE_LIMIT')).toEqual(['WARN docs/specs/past.md']);
  expect(raised('FILE_MISSING')).toEqual([]);
});
