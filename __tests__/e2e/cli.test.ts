import { createHash } from 'node:crypto';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { reportSchema } from '../../src/report/schema.js';
import { runCli } from '../support/cli.js';
import { createRepo, Repo, temporaryFolder } from '../support/repo.js';

const SPEC = 'docs/specs/login.md';
const SETTINGS = '.github/pre-gauntlet.yml';
const TEXT = '# Login\n\nModify `src/auth.ts`.\n';
const DRIFT = 'GIT_AFFECTED_FILES_CHANGED';

function specBranch(base = {}) {
  const repo = createRepo({ 'src/auth.ts': 'one\n', ...base }).branch('work');
  repo.commit({ [SPEC]: TEXT });
  return repo;
}

function drifted(base = {}) {
  const repo = specBranch(base);
  repo.commitOn('main', { 'src/auth.ts': 'two\n' }, 'Rework login');
  return repo;
}

function cloneOf(repo, ...flags) {
  const clone = new Repo(temporaryFolder());
  clone.git('clone', ...flags, `file://${repo.dir}`, '.');
  return clone;
}

const rulesOf = (report) => report.concerns.map(({ rule }) => rule);

describe('a check', () => {
  test('passes a sound spec, and writes nothing but its own folder', async () => {
    const repo = specBranch({ [SETTINGS]: 'build_command: [echo, built]' });
    const index = readFileSync(join(repo.dir, '.git/index'));
    const { code, stdout, stderr, report } = await runCli(repo.dir, ['--pre-gauntlet']);
    expect([code, stderr]).toEqual([0, 'Building: echo built\n']);
    expect(stdout).toMatch(
      /^COMPLETE: 0 blockers, 0 warnings\. Checked 1 spec with 1 reference against main/,
    );
    expect(reportSchema.parse(report)).toEqual(report);
    expect(report).toMatchObject({
      specs: [
        {
          path: SPEC,
          doc_type: 'tech',
          references: [{ line: 3, path: 'src/auth.ts', intent: 'modify' }],
        },
      ],
      git_position: {
        current_branch: 'work',
        commits_ahead: 1,
        commits_behind: 0,
        working_tree_clean: true,
      },
      system_state: { build_status: 'PASS', build_exit_code: 0, build_output_excerpt: 'built' },
    });
    expect(
      readFileSync(join(repo.dir, '.adversarial-spec/pre_gauntlet_context.md'), 'utf8'),
    ).toContain(TEXT);
    expect(readFileSync(join(repo.dir, '.git/index'))).toEqual(index);
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('!! .adversarial-spec/');
  });

  test('blocks on drift, and says where, why and what to do', async () => {
    const { code, stdout, report } = await runCli(drifted().dir);
    expect(code).toBe(2);
    expect(stdout).toMatch(
      /^BLOCKER `src\/auth.ts` was changed on main\n {2}docs\/specs\/login.md:3 [^]*Rework login[^]*-one\n.*\+two\n {2}Do: Merge main/,
    );
    expect(report.alignment_issues).toEqual([
      { concern_id: report.concerns[0].id, status: 'UNRESOLVED', resolution: null },
    ]);
    expect(report.git_position.affected_files_changes).toEqual([
      { path: 'src/auth.ts', status: 'M' },
    ]);
  });

  test('sees uncommitted and untracked specs, whose anchor is that of HEAD', async () => {
    const repo = drifted();
    repo.git('merge', '--no-edit', 'main');
    repo
      .write({ [SPEC]: `${TEXT}Read again.\n`, 'docs/specs/new.md': TEXT })
      .git('switch', '--detach');
    const { code, report } = await runCli(repo.dir);
    expect(code).toBe(0);
    expect(report.specs.map(({ path }) => path)).toEqual([SPEC, 'docs/specs/new.md']);
    expect(rulesOf(report)).toEqual(['GIT_DETACHED', 'GIT_DIRTY', 'NOT_CHECKED']);
  });

  test('counts an untracked file only with include_untracked', async () => {
    const repo = specBranch().write({ [SPEC]: 'Modify `src/new.ts`.', 'src/new.ts': '' });
    expect((await runCli(repo.dir)).code).toBe(2);
    expect((await runCli(repo.write({ [SETTINGS]: 'include_untracked: true' }).dir)).code).toBe(0);
  });

  test('takes any file by --spec, even one that git ignores', async () => {
    const repo = specBranch({ '.gitignore': 'notes/' }).write({
      'notes/idea.txt': 'Modify `src/gone.ts`.',
    });
    const { code, report } = await runCli(repo.dir, ['--spec', 'notes/idea.txt']);
    expect(code).toBe(2);
    expect(report.specs).toMatchObject([{ path: 'notes/idea.txt', doc_type: 'tech' }]);
    const asPrd = await runCli(repo.dir, ['--spec', 'notes/idea.txt', '--doc-type', 'prd']);
    expect([asPrd.code, asPrd.stdout]).toEqual([0, expect.stringContaining('Not checked')]);
  });

  test("with --head, uses base's settings, runs nothing, and gives the same ids in a bare clone", async () => {
    const repo = drifted({ [SETTINGS]: 'build_command: ["false"]' });
    const local = (await runCli(repo.dir)).report.concerns.find(({ rule }) => rule === DRIFT);
    repo.commit({ [SETTINGS]: 'enabled: false' });
    const { code, stdout } = await runCli(cloneOf(repo, '--bare').dir, [
      '--base',
      'main',
      '--head',
      'work',
      '--format',
      'json',
    ]);
    expect(code).toBe(2);
    expect(JSON.parse(stdout).concerns.filter(({ severity }) => severity === 'BLOCKER')).toEqual([
      local,
    ]);
  });

  test('says so when the settings turn it off', async () => {
    const { code, stdout } = await runCli(drifted({ [SETTINGS]: 'enabled: false' }).dir);
    expect([code, stdout]).toEqual([0, expect.stringContaining('Nothing was checked')]);
  });

  test('keeps secrets and terminal controls out of everything that it writes', async () => {
    const secret = createHash('sha256').update('made up').digest('base64url');
    const repo = specBranch({
      [SETTINGS]: 'build_command: [sh, build.sh]\nschema_files: [db.sql]',
      'build.sh': `printf 'error: %s \\033[2J\\r::error::x DB_PASSWORD=hunter22\\n' "$MY_TOKEN"; exit 1`,
      'db.sql': `-- ${secret}`,
    });
    const { stdout, report } = await runCli(repo.dir, [], { MY_TOKEN: 'plain words' });
    const context = readFileSync(
      join(repo.dir, '.adversarial-spec/pre_gauntlet_context.md'),
      'utf8',
    );
    const everything = stdout + JSON.stringify(report) + context;
    for (const leak of [secret, 'plain words', 'hunter22', '\u001B'])
      expect(everything).not.toContain(leak);
    expect(stdout).toContain('error: ***REDACTED***');
  });

  test('prints Markdown, and writes the report where it is told', async () => {
    const path = join(temporaryFolder(), 'deep/report.json');
    const { stdout } = await runCli(drifted().dir, ['--format', 'markdown', '--report-path', path]);
    expect(stdout).toContain(JSON.parse(readFileSync(path, 'utf8')).concerns[0].id);
  });
});

describe('stages', () => {
  test('delta needs a full run, and then repeats its answer', async () => {
    const repo = specBranch({ [SETTINGS]: 'build_command: [echo]' });
    const delta = () => runCli(repo.dir, ['--stage', 'delta']);
    expect(await delta()).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('--stage full first'),
    });
    await runCli(repo.dir);
    expect((await delta()).code).toBe(0);
    repo.commitOn('main', { 'src/auth.ts': 'two\n' });
    const first = await delta();
    expect([first.code, first.stderr, rulesOf(first.report)]).toEqual([2, '', [DRIFT]]);
    expect((await delta()).stdout).toBe(first.stdout);
  });

  test('quick only counts commits', async () => {
    const { code, report } = await runCli(drifted().dir, ['--stage', 'quick']);
    expect([code, report.git_position.commits_behind, rulesOf(report)]).toEqual([
      0,
      1,
      ['GIT_STALE'],
    ]);
  });

  test('--since sets the anchor, for a merged spec too', async () => {
    const repo = createRepo({ 'src/auth.ts': 'one', [SPEC]: TEXT });
    repo.commit({ 'src/auth.ts': 'two' });
    expect(rulesOf((await runCli(repo.dir, ['--spec', SPEC])).report)).toContain('SPEC_OUTDATED');
    expect((await runCli(repo.dir, ['--spec', SPEC, '--since', 'HEAD~'])).code).toBe(2);
  });
});

describe('errors', () => {
  function unrelated() {
    const repo = specBranch();
    repo.git('switch', '--orphan', 'other');
    repo.commit({ [SPEC]: TEXT });
    return repo;
  }

  test.each([
    [
      'a misspelt key',
      () => specBranch({ [SETTINGS]: 'bse_branch: x' }),
      [],
      4,
      'did you mean `base_branch`',
    ],
    ['a missing spec', specBranch, ['--spec', 'nope.md'], 4, 'no spec at nope.md'],
    ['a missing spec outside', specBranch, ['--spec', '../a.md'], 4, 'outside the repository'],
    ['a bare clone without --head', () => cloneOf(specBranch(), '--bare'), [], 4, '--head'],
    ['a missing base', specBranch, ['--base', 'trunk'], 5, 'git fetch origin trunk'],
    ['a base that is an option', specBranch, ['--base=--output=x'], 5, 'is not in this repository'],
    [
      'a shallow clone',
      () => cloneOf(drifted(), '--depth=1', '--no-single-branch'),
      ['--base', 'main'],
      5,
      'git fetch --unshallow',
    ],
    [
      'a shallow clone of one branch',
      () => cloneOf(drifted(), '--depth=1'),
      [],
      5,
      'git fetch --unshallow',
    ],
    ['unrelated histories', unrelated, [], 5, 'unrelated histories'],
    ['no commits', () => createRepo(), [], 5, 'no commits'],
    ['no repository', () => new Repo(temporaryFolder()), [], 5, 'not in a git repository'],
  ])('%s', async (_name, prepare, args, code, cause) => {
    const result = await runCli(prepare().dir, args);
    expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(cause) });
    expect(result.report).toMatchObject({
      status: code === 4 ? 'CONFIG_ERROR' : 'INFRA_ERROR',
      error: expect.stringContaining(cause),
    });
  });

  test.each([
    [['--sepc', 'a']],
    [['--doc-type', 'novel']],
    [['stray']],
    [['explain', 'FILE_MISING']],
    [['explain', 'docs/specs/login.md']],
  ])('wrong usage %j', async (args) => {
    expect(await runCli(temporaryFolder(), args)).toMatchObject({ code: 4, stdout: '' });
  });

  test('no git', async () => {
    const result = await runCli(specBranch().dir, [], { PATH: '/nowhere' });
    expect(result).toMatchObject({ code: 5, stderr: expect.stringContaining('Install it') });
  });

  test('a report that cannot be written', async () => {
    const result = await runCli(specBranch().dir, ['--report-path', 'src/auth.ts/report.json']);
    expect(result).toMatchObject({ code: 5, stderr: expect.stringContaining('Cannot write') });
  });

  test('settings that link out of the repository', async () => {
    const [repo, outside] = [specBranch({ '.github/keep': '' }), join(temporaryFolder(), 'a.yml')];
    writeFileSync(outside, 'enabled: false');
    symlinkSync(outside, join(repo.dir, SETTINGS));
    expect((await runCli(repo.dir)).code).toBe(4);
  });
});

describe('odd repositories', () => {
  test('a subfolder, with paths as typed and shown from there', async () => {
    const { code, stdout } = await runCli(join(drifted().dir, 'docs'), [
      '--spec',
      'specs/login.md',
    ]);
    expect([code, stdout]).toEqual([2, expect.stringContaining('  specs/login.md:3')]);
  });

  test('a linked worktree', async () => {
    const [repo, linked] = [drifted().switch('main'), temporaryFolder()];
    repo.git('worktree', 'add', linked, 'work');
    expect((await runCli(linked)).code).toBe(2);
  });

  test("a user's own git configuration, with awkward file names", async () => {
    const [spec, file] = ['docs/specs/-é [x]*.md', 'src/café menu.ts'];
    const repo = createRepo({ [file]: 'one\n' }).branch('work');
    repo.commit({ [spec]: `Modify \`${file}\`.` });
    repo.commitOn('main', { [file]: 'two\n' }, 'Crème');
    const plain = (await runCli(repo.dir)).stdout;
    const config = {
      ...{
        'diff.external': 'false',
        'core.quotePath': 'true',
        'color.ui': 'always',
        'diff.renames': 'copies',
      },
      ...{
        'log.showSignature': 'true',
        'i18n.logOutputEncoding': 'latin1',
        'status.showUntrackedFiles': 'no',
      },
    };
    for (const entry of Object.entries(config)) repo.git('config', ...entry);
    expect(await runCli(repo.dir)).toMatchObject({ code: 2, stdout: plain });
    expect(plain).toContain('Crème');
  });

  test('a submodule that moves on base', async () => {
    const repo = createRepo({ 'a.ts': '' });
    const point = (digit) => {
      repo.git('update-index', '--add', '--cacheinfo', `160000,${digit.repeat(40)},vendor/lib`);
      repo.git('commit', '--message', 'Point');
    };
    point('1');
    repo.git('checkout', '--', '.');
    repo.branch('work').commit({ [SPEC]: 'Modify `vendor/lib/x.c` in `vendor/lib`.' });
    repo.switch('main');
    point('2');
    expect((await runCli(repo.dir, ['--head', 'work'])).code).toBe(0);
  });
});

describe("the build's environment", () => {
  const env = { OPENAI_API_KEY: 'the-key', INPUT_DIR: 'data' };
  const model = { provider: 'openai', name: 'm' };

  test.each([
    ["keeps the project's own variables", {}, 0],
    ["loses the provider's key where the model uses it", { model }, 2],
  ])('%s', async (_name, settings, code) => {
    const file = {
      build_command: ['printenv', ...Object.keys(env)],
      severity: { MODEL_FINDING: 'OFF' },
      ...settings,
    };
    const repo = specBranch({ [SETTINGS]: JSON.stringify(file) });
    const run = await runCli(repo.dir, [], { ...env, OPENAI_BASE_URL: 'http://127.0.0.1:1' });
    expect(run.code).toBe(code);
  });
});

test.each([
  ['a screenshot', { 'docs/debug/shot.png': 'x' }, true, 2],
  ['a pinned dependency', { 'requirements.txt': 'six==1' }, true, 0],
  ['an edited picture', { 'logo.svg': 'new' }, true, 0],
  ['an untracked program', { 'src/fix.ts': 'x' }, false, 0],
])('a symptom that is gone, beside %s', async (_name, files, isStaged, code) => {
  const repo = createRepo({ [SETTINGS]: 'repro_prefixes: [[echo]]', 'logo.svg': 'old' }).branch(
    'work',
  );
  repo.commit({ 'docs/debug/a.md': '---\nrepro: [echo, fine]\nsymptom: NaN\n---\n' });
  repo.write(files);
  if (isStaged) repo.git('add', '--all');
  expect((await runCli(repo.dir)).code).toBe(code);
});

test('a spec that was moved without git is no new spec', async () => {
  const text = 'Modify `src/gone.ts`.';
  const repo = createRepo({ [SPEC]: text }).write({ [SPEC]: null, 'docs/specs/b.md': text });
  expect(await runCli(repo.dir)).toMatchObject({ code: 0, report: { specs: [] } });
});

test("the user's pathspec variables change nothing", async () => {
  const env = { GIT_GLOB_PATHSPECS: '1', GIT_ICASE_PATHSPECS: '1' };
  expect((await runCli(drifted().dir, [], env)).code).toBe(2);
});

test('settings that are being merged by hand count as they are on disk', async () => {
  const middle = 'mode: enforce\nlabels: true\n';
  const ours = { [SETTINGS]: `max_matches: 9\n${middle}` };
  const repo = specBranch({ [SETTINGS]: middle });
  repo.commit(ours);
  repo.commitOn('main', { [SETTINGS]: `${middle}max_matches: 8\n` });
  repo.git('merge', '--no-commit', 'main');
  repo.write({ [SETTINGS]: `max_matches: 8\n${middle}` }).git('add', '--all');
  expect((await runCli(repo.dir)).code).toBe(0);
});
