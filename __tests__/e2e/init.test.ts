import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { openProject } from '../../src/terminal/init/project.js';
import { findSchemaFiles } from '../../src/terminal/init/schema-files.js';
import { findBuild } from '../../src/terminal/init/toolchains/index.js';
import { forkWorkflow, mainWorkflow } from '../../src/terminal/init/workflows.js';
import { runCli } from '../support/cli.js';
import { createRepo, type Files, type Repo, temporaryFolder } from '../support/repo.js';
import { gitIn } from '../support/repository.js';

const WORKFLOW = '.github/workflows/pre-gauntlet.yml';
const FORK_WORKFLOW = '.github/workflows/pre-gauntlet-fork.yml';
const SETTINGS = '.github/pre-gauntlet.yml';

const read = (repo: Repo, path: string) => readFileSync(join(repo.dir, path), 'utf8');
const scripts = (all: object, more = {}) => ({
  'package.json': JSON.stringify({ scripts: all, ...more }),
});

test('sets a repository up, and the check then runs its build', async () => {
  const repo = createRepo({
    ...scripts({ build: 'node -e 0' }),
    'package-lock.json': '{}',
    '.nvmrc': 'v20.10\n',
    'db/schema.sql': 'CREATE TABLE carts (id int);\n',
    'docs/specs/cart.md': '# Cart\n',
  });
  const { code, stdout } = await runCli(repo.dir, ['init']);
  expect(code).toBe(0);
  expect(stdout).toContain('Found 1 spec:\n  docs/specs/cart.md');
  expect(stdout).toContain('Replace OWNER/pre-gauntlet@v1');

  const workflow = parse(read(repo, WORKFLOW));
  const signal = parse(read(repo, '.github/workflows/pre-gauntlet-fork.yml'));
  expect(workflow.on.workflow_run.workflows).toEqual([signal.name]);
  for (const job of [workflow.jobs.check, workflow.jobs.sweep]) {
    expect(job.steps.slice(0, 3)).toMatchObject([
      { with: { 'node-version': '20.10' } },
      { with: { path: '~/.npm/_cacache' } },
      { uses: 'OWNER/pre-gauntlet@v1' },
    ]);
  }

  const { report } = await runCli(repo.dir, ['--spec', 'docs/specs/cart.md']);
  expect(report).toMatchObject({
    status: 'COMPLETE',
    system_state: { build_status: 'PASS', schema_contents: [{ path: 'db/schema.sql' }] },
  });
});

test('takes the default branch from the remote, and the reference from --uses', async () => {
  const repo = createRepo({ '.gitmodules': '', 'Cargo.toml': '' });
  repo.git('update-ref', 'refs/remotes/origin/2.0', 'HEAD');
  repo.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/2.0');
  const { stdout } = await runCli(repo.dir, ['init', '--uses', 'acme/gate@v2']);
  const workflow = parse(read(repo, WORKFLOW));
  expect(workflow.on.push.branches).toEqual(['2.0']);
  expect(workflow.jobs.check.steps.at(-1).uses).toBe('acme/gate@v2');
  expect(stdout).not.toContain('Replace');
  expect(stdout).toContain('cargo check (left off because');
  expect(parse(read(repo, SETTINGS))).toEqual({ mode: 'enforce' });
});

test('before the first commit, the present branch is the default one', async () => {
  const dir = temporaryFolder();
  const git = gitIn({ dir });
  await git(['init', '--initial-branch=trunk']);
  expect((await openProject({ root: dir, isBare: false, git })).defaultBranch).toBe('trunk');
});

test('each job has its own permissions, and runs the Action even if a toolchain step fails', async () => {
  const repo = createRepo({ 'go.mod': '' });
  await runCli(repo.dir, ['init']);
  const { permissions, jobs } = parse(read(repo, WORKFLOW));
  expect(permissions).toEqual({});
  for (const job of [jobs.check, jobs.sweep]) {
    expect(job.permissions).toMatchObject({ contents: 'read', statuses: 'write' });
    expect(job.steps.slice(0, 3)).toMatchObject([
      { 'timeout-minutes': 5 },
      { 'timeout-minutes': 5, 'continue-on-error': true },
      { if: '${{ !cancelled() }}', with: { 'toolchain-status': '${{ job.status }}' } },
    ]);
  }
});

test('downloads are restored in both jobs, and saved only by the daily sweep', () => {
  const options = { uses: './', branch: 'main', steps: [], queue: true, downloads: ['~/a', '~/b'] };
  const { check, sweep } = parse(mainWorkflow(options)).jobs;
  const path = '~/a\n~/b';
  const restore = {
    uses: 'actions/cache/restore@v5',
    if: "github.event_name != 'schedule'",
    with: { path },
  };
  const save = {
    uses: 'actions/cache/save@v5',
    if: "github.event_name == 'schedule'",
    with: { path },
  };
  expect(check.steps).toMatchObject([restore, { uses: './' }]);
  expect(sweep.steps).toMatchObject([restore, { uses: './' }, save]);
  expect(sweep.steps[2].with.key).toContain(check.steps[0].with['restore-keys']);
});

test('--no-queue leaves out what only github.com knows', async () => {
  const written = async (...flags) => {
    const repo = createRepo();
    await runCli(repo.dir, ['init', ...flags]);
    const { on, jobs } = parse(read(repo, WORKFLOW));
    expect(parse(read(repo, FORK_WORKFLOW)).on.pull_request).toEqual(on.pull_request);
    return [jobs.check.concurrency.queue, on.pull_request.types.includes('stacked')];
  };
  expect(await written()).toEqual(['max', true]);
  expect(await written('--no-queue')).toEqual([undefined, false]);
});

test("this repository's own workflow has the triggers and permissions that init writes", () => {
  const outline = (text) => {
    const { on, permissions, jobs } = parse(text);
    return [on, permissions, ...Object.values(jobs).map((job) => ({ ...job, steps: [] }))];
  };
  const written = mainWorkflow({ uses: './', branch: 'main', steps: [], queue: true });
  expect(outline(readFileSync(WORKFLOW, 'utf8'))).toEqual(outline(written));
  expect(outline(readFileSync(FORK_WORKFLOW, 'utf8'))).toEqual(
    outline(forkWorkflow({ queue: true })),
  );
});

test("the README's workflow has the triggers that init writes", () => {
  const [, shown] = /```yaml\n(# Require the commit status[^`]*)/.exec(
    readFileSync('README.md', 'utf8'),
  );
  const written = mainWorkflow({ uses: './', branch: 'main', steps: [], queue: true });
  expect(parse(shown).on).toEqual(parse(written).on);
});

test('keeps what is there, and hides no settings behind a new file', async () => {
  const repo = createRepo({
    [WORKFLOW]: 'mine\n',
    'pyproject.toml': '[tool.adversarial-spec.compatibility]\nspecs = ["plans/*.md"]\n',
    'plans/cart.md': '# Cart\n',
  });
  const { stdout } = await runCli(repo.dir, ['init']);
  expect(read(repo, WORKFLOW)).toBe('mine\n');
  expect(existsSync(join(repo.dir, SETTINGS))).toBe(false);
  expect(stdout).toContain('Kept pyproject.toml');
  expect(stdout).toContain('plans/cart.md');
});

test('writes nothing when --uses is no reference', async () => {
  const repo = createRepo();
  const { code, stderr } = await runCli(repo.dir, ['init', '--uses', 'acme/gate']);
  expect(code).toBe(4);
  expect(stderr).toContain('OWNER/REPO@REF');
  expect(existsSync(join(repo.dir, '.github'))).toBe(false);
});

async function buildOf(files: Files) {
  const { dir } = createRepo().write(files);
  for (const wrapper of ['mvnw', 'gradlew'])
    if (files[wrapper]) chmodSync(join(dir, wrapper), 0o755);
  return findBuild(await openProject({ root: dir, isBare: false, git: gitIn({ dir }) }));
}

const tsc = scripts({ build: 'tsc' });

test.each<[Files, string, string]>([
  [scripts({ build: 'next build', typecheck: 'tsc' }), 'npm install, npm run typecheck', '"24"'],
  [{ ...tsc, 'pnpm-lock.yaml': "lockfileVersion: '6.0'" }, 'pnpm install, pnpm run build', '"8"'],
  [
    { ...tsc, 'yarn.lock': '# yarn lockfile v1' },
    'yarn install --frozen-lockfile, yarn run build',
    'node',
  ],
  [
    scripts({ build: 'tsc' }, { packageManager: 'yarn@4.1.0' }),
    'yarn install, yarn run build',
    'corepack',
  ],
  [{ ...tsc, 'bun.lock': '' }, 'bun install, bun run build', 'setup-bun'],
  [{ ...tsc, 'Cargo.toml': '' }, 'cargo fetch, cargo check', '[]'],
  [{ 'go.mod': '' }, 'go mod download, go build ./...', 'setup-go'],
  [
    { 'setup.py': '', 'shop/__init__.py': '', 'tests/__init__.py': '' },
    'python3 -m compileall -q shop',
    '3.x',
  ],
  [{ 'pom.xml': '<java.version>1.8<', mvnw: '#!' }, './mvnw --batch-mode --quiet compile', '"8"'],
  [{ 'build.gradle': 'jvmToolchain(17)', gradlew: '#!' }, './gradlew --no-daemon classes', '"17"'],
  [
    { ...tsc, 'Shop.sln': '', 'src/Shop/Shop.csproj': '<TargetFramework>net8.0</TargetFramework>' },
    'dotnet restore Shop.sln, dotnet build Shop.sln --no-restore',
    '"8.0.x"',
  ],
  [
    { 'Shop.fsproj': '<TargetFrameworks>net9.0;net10.0</TargetFrameworks>' },
    'dotnet restore Shop.fsproj, dotnet build Shop.fsproj --no-restore',
    '"10.0.x"',
  ],
  [
    { 'Shop.csproj': '', 'Shop.slnx': '', 'global.json': '{"sdk": {"version": "9.0.102"}}' },
    'dotnet restore Shop.slnx, dotnet build Shop.slnx --no-restore',
    '"9.0.102"',
  ],
])('%j is built by %s', async (files, commands, inSteps) => {
  const { setup, command, steps, doubt } = (await buildOf(files))!;
  expect([...(setup ? [setup] : []), command].map((argv) => argv.join(' ')).join(', ')).toBe(
    commands,
  );
  expect(JSON.stringify(steps)).toContain(inSteps);
  expect(doubt).toBeUndefined();
});

test.each<Files>([
  scripts({ build: 'next build' }),
  scripts({ build: 'tsc --watch' }),
  { 'build.gradle': '' },
  { 'build.gradle': 'com.android.application', gradlew: '#!' },
  { 'Shop.csproj': '<TargetFramework>net8.0-windows</TargetFramework>' },
  { 'Shop.csproj': '<TargetFrameworkVersion>v4.8</TargetFrameworkVersion>' },
])('doubts the build of %j', async (files) => {
  expect((await buildOf(files))?.doubt).toEqual(expect.any(String));
});

test.each<Files>([scripts({ test: 'jest' }), { 'package.json': '{' }, { 'requirements.txt': '' }])(
  'finds no build in %j',
  async (files) => {
    expect(await buildOf(files)).toBeNull();
  },
);

test('finds schemas and folders of migrations, but not those of tests or generated ones', () => {
  const paths = [
    ...['api/prisma/schema.prisma', 'api/prisma/migrations/1/migration.sql', 'convex/schema.ts'],
    ...['db/migrations/1.sql', 'db/migrations/2/up.sql', 'test/schema.sql', 'src/schema.ts'],
  ];
  expect(findSchemaFiles(paths)).toEqual([
    'api/prisma/schema.prisma',
    'convex/schema.ts',
    'db/migrations',
  ]);
});

test('proposes globs for folders of plans, and they keep the specs that were found', async () => {
  const plan = '- [ ] Modify `src/cart.ts`\n';
  const repo = createRepo({
    'docs/features/01-cart.md': plan,
    'docs/features/02-till.md': plan,
    'docs/guides/a.md': 'See `src/cart.ts`.\n',
    'docs/guides/b.md': 'See `src/cart.ts`.\n',
    'web/openspec/changes/a/tasks.md': plan,
    'web/tasks/todo.md': plan,
    'web/tasks/lessons.md': 'Test first.\n',
  });
  expect((await runCli(repo.dir, ['init'])).stdout).toContain(
    'names them: docs/features/*.md, web/tasks/todo.md\n',
  );
  repo.commit({ [SETTINGS]: read(repo, SETTINGS).replace(/^# (?=specs:| {2}- )/gm, '') });
  const { stdout } = await runCli(repo.dir, ['init']);
  expect(stdout).toContain('Found 4 specs');
  expect(stdout).not.toContain('look like plans');
});

const FRONT_END = { ...scripts({ typecheck: 'tsc' }), 'web/a.ts': '', 'web/b.ts': '', 'c.ts': '' };

test.each([
  ['Django', { 'manage.py': '', 'shop/__init__.py': '' }, 'python3 -m compileall -q shop'],
  ['Django in a folder', { 'server/manage.py': '' }, 'python3 -m compileall -q server'],
  [
    'mostly Python',
    { 'setup.py': '', 'shop/__init__.py': '', 'shop/a.py': '', 'shop/b.py': '' },
    'python3 -m compileall -q shop',
  ],
  ['JavaScript with a script', { 'requirements.txt': '', 'tool.py': '' }, 'npm run typecheck'],
  ['JavaScript with a sample', { 'examples/manage.py': '' }, 'npm run typecheck'],
  ['Rails', { 'bin/rails': '' }, null],
])(
  'beside a type check, the build of %s is that of its main language',
  async (_, files, wanted) => {
    const { dir } = createRepo().write({ ...FRONT_END, ...files });
    const build = await findBuild(
      await openProject({ root: dir, isBare: false, git: gitIn({ dir }) }),
    );
    expect(build.doubt ? null : build.command.join(' ')).toBe(wanted);
  },
);
