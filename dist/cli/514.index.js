export const id = 514;
export const ids = [514];
export const modules = {

/***/ 1514:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  runInit: () => (/* binding */ runInit)
});

// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(1455);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./src/domain/errors.ts
var errors = __webpack_require__(241);
// EXTERNAL MODULE: ./src/inspect.ts + 115 modules
var inspect = __webpack_require__(8432);
// EXTERNAL MODULE: ./src/render/escape.ts
var render_escape = __webpack_require__(7789);
// EXTERNAL MODULE: ./src/spec/reader.ts + 58 modules
var spec_reader = __webpack_require__(5041);
// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: ./src/domain/limits.ts
var limits = __webpack_require__(662);
// EXTERNAL MODULE: ./src/domain/repository.ts
var repository = __webpack_require__(7110);
// EXTERNAL MODULE: ./src/integrations/git/run.ts
var run = __webpack_require__(1565);
// EXTERNAL MODULE: ./src/integrations/read-file.ts
var read_file = __webpack_require__(3758);
;// CONCATENATED MODULE: ./src/terminal/init/project.ts







async function defaultBranchOf(git) {
    const target = (name) => (0,run/* lineOrNull */.RR)(git(['symbolic-ref', '--quiet', name]));
    const usual = ['heads/main', 'remotes/origin/main', 'heads/master', 'remotes/origin/master'];
    const refs = usual.map((name) => `refs/${name}`);
    const present = (await git(['for-each-ref', '--format=%(refname)', ...refs]))
        .toString()
        .split('\n');
    const ref = (await target('refs/remotes/origin/HEAD')) ??
        refs.find((name) => present.includes(name)) ??
        (await target('HEAD'));
    return ref?.replace(/^refs\/(heads|remotes\/origin)\//, '') ?? 'main';
}
async function openProject(root, git) {
    if ((await git(['rev-parse', '--is-inside-work-tree'])).toString().trim() !== 'true') {
        throw new errors/* ConfigError */.xL('This repository has no working tree. Run `init` in a clone that has one.');
    }
    const listing = await git(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
    const paths = new Set(listing.toString().split('\0').filter(Boolean));
    return {
        defaultBranch: await defaultBranchOf(git),
        paths: [...paths].sort(),
        has: (path) => paths.has(path),
        read: async (path) => (0,repository/* textOf */.b)(await (0,read_file/* readFileContent */.A)((0,external_node_path_.join)(root, path), limits/* MAX_FILE_BYTES */.gZ)) ?? '',
        exists: (path) => (0,external_node_fs_.existsSync)((0,external_node_path_.join)(root, path)),
        isExecutable: (path) => (((0,external_node_fs_.statSync)((0,external_node_path_.join)(root, path), { throwIfNoEntry: false })?.mode ?? 0) & 0o100) !== 0,
    };
}

;// CONCATENATED MODULE: ./src/terminal/init/schema-files.ts
const SCHEMA_FILE = /\.prisma$|(^|\/)(schema|structure)\.sql$|(^|\/)(db|convex|drizzle)\/schema\.(rb|ts)$/;
const MIGRATIONS = /^((?:[^/]+\/)*?migrations?)\/.*\.sql$/;
const NOT_THE_PRODUCT = /(^|\/)(_*tests?_*|testdata|_*fixtures_*|examples?|samples?|templates?|docs|specs|vendor|node_modules|\.[^/]+)\//;
/** Schema files, and folders of SQL migrations. */
function findSchemaFiles(paths) {
    const own = paths.filter((path) => !NOT_THE_PRODUCT.test(path));
    const files = own.filter((path) => SCHEMA_FILE.test(path) && !MIGRATIONS.test(path));
    // Prisma generates its migrations from the schema.
    const folders = own
        .filter((path) => !path.includes('prisma/migrations/'))
        .flatMap((path) => MIGRATIONS.exec(path)?.[1] ?? []);
    return [...files, ...new Set(folders)];
}

// EXTERNAL MODULE: ./node_modules/yaml/dist/index.js
var dist = __webpack_require__(8815);
;// CONCATENATED MODULE: ./src/terminal/init/settings-file.ts

/** The most that is allowed, because the Action's build starts without caches. */
const BUILD_TIMEOUT_SECONDS = 300;
function list(items) {
    return (0,dist/* stringify */.As)(items, {
        collectionStyle: 'flow',
        flowCollectionPadding: false,
        lineWidth: 0,
    }).trim();
}
function buildSection(build) {
    const purpose = '# Proves that the base branch is healthy. While it fails, every spec is blocked.';
    if (!build)
        return [purpose, '# build_command: [make, check]'];
    const keys = [
        ...(build.setup ? [`setup_command: ${list(build.setup)}`] : []),
        `build_command: ${list(build.command)}`,
        `build_timeout_seconds: ${BUILD_TIMEOUT_SECONDS}`,
    ];
    if (!build.doubt)
        return [purpose, ...keys];
    return [purpose, `# Left off because ${build.doubt}.`, ...keys.map((key) => `# ${key}`)];
}
function schemaSection(schemaFiles) {
    return [
        "# A spec's SQL is checked against these files or folders.",
        schemaFiles.length > 0
            ? (0,dist/* stringify */.As)({ schema_files: schemaFiles }).trim()
            : '# schema_files: [db/schema.sql]',
    ];
}
function settingsFile(build, schemaFiles) {
    const sections = [
        ['# `advisory` reports everything and holds no pull request.', 'mode: enforce'],
        buildSection(build),
        schemaSection(schemaFiles),
    ];
    return sections.map((lines) => `${lines.join('\n')}\n`).join('\n');
}

// EXTERNAL MODULE: ./src/domain/wording.ts
var wording = __webpack_require__(9352);
;// CONCATENATED MODULE: ./src/terminal/init/summary.ts


const MAX_SPECS_LISTED = 10;
function findings({ branch, found }) {
    const lines = [`Default branch: ${branch}`];
    if (!found)
        return lines;
    const { build, schemaFiles } = found;
    const command = build?.command.join(' ') ?? 'none found';
    return [
        ...lines,
        `Build: ${command}${build?.doubt ? ` (left off because ${build.doubt})` : ''}`,
        `Schema files: ${schemaFiles.join(', ') || 'none found'}`,
    ];
}
function specList(specs) {
    if (specs.length === 0) {
        return ['No specs found. If yours lie outside the usual folders, list them under `specs`.'];
    }
    const more = specs.length - MAX_SPECS_LISTED;
    return [
        `Found ${(0,wording/* counted */.hS)(specs.length, 'spec')}:`,
        ...specs.slice(0, MAX_SPECS_LISTED).map((path) => `  ${(0,render_escape/* oneLine */.TN)(path)}`),
        ...(more > 0 ? [`  and ${more} more`] : []),
    ];
}
function buildStep({ found }) {
    if (!found)
        return [];
    return found.build && !found.build.doubt
        ? ['Make sure that the build passes in a fresh clone. While it fails, every spec is blocked.']
        : ['Set `build_command` if a broken build should block specs.'];
}
function nextSteps(outcome) {
    const { placeholder, branch } = outcome;
    const steps = [
        ...(placeholder
            ? [`Replace ${placeholder} in the workflow with the repository that holds the Action.`]
            : []),
        ...buildStep(outcome),
        `Commit these files and merge them into ${branch}.`,
        'Create the labels: gh label create adversary:pass && gh label create adversary:pending',
        'Give the open pull requests a status: gh workflow run Pre-Gauntlet',
        `Require the status check "Pre-Gauntlet", not a job, in the rules for ${branch}.`,
    ];
    return ['Left to do:', ...steps.map((step, index) => `  ${index + 1}. ${step}`)];
}
function summary(outcome) {
    const files = outcome.files.map(({ path, written }) => written ? `Wrote ${path}` : `Kept ${path}, which already exists`);
    return [files, findings(outcome), specList(outcome.specs), nextSteps(outcome)]
        .map((lines) => `${lines.join('\n')}\n`)
        .join('\n');
}

;// CONCATENATED MODULE: ./src/terminal/init/toolchains/cargo.ts
/** GitHub's runners come with rustup, which obeys rust-toolchain.toml. */
function cargo(project) {
    if (!project.has('Cargo.toml'))
        return null;
    return { steps: [], setup: ['cargo', 'fetch'], command: ['cargo', 'check'] };
}

;// CONCATENATED MODULE: ./src/terminal/init/toolchains/go.ts
function go(project) {
    if (!project.has('go.mod'))
        return null;
    return {
        // The cache is keyed by go.sum, which the workspace does not hold.
        steps: [{ uses: 'actions/setup-go@v6', with: { 'go-version': 'stable', cache: false } }],
        setup: ['go', 'mod', 'download'],
        command: ['go', 'build', './...'],
    };
}

;// CONCATENATED MODULE: ./src/terminal/init/toolchains/jvm.ts
const MAVEN_VERSION = /<(?:java\.version|maven\.compiler\.(?:release|source))>(?:1\.)?(\d+)/;
const GRADLE_VERSION = /(?:JavaLanguageVersion\.of|jvmToolchain)\((\d+)/;
function setUpJava(version = '21') {
    return [
        { uses: 'actions/setup-java@v5', with: { distribution: 'temurin', 'java-version': version } },
    ];
}
async function maven(project) {
    if (!project.has('pom.xml'))
        return null;
    return {
        steps: setUpJava(MAVEN_VERSION.exec(await project.read('pom.xml'))?.[1]),
        command: [
            project.isExecutable('mvnw') ? './mvnw' : 'mvn',
            '--batch-mode',
            '--quiet',
            'compile',
        ],
    };
}
async function gradle(project) {
    const files = ['build.gradle.kts', 'build.gradle', 'settings.gradle.kts', 'settings.gradle'];
    const file = files.find((name) => project.has(name));
    if (!file)
        return null;
    const script = await project.read(file);
    const hasWrapper = project.isExecutable('gradlew');
    const build = {
        steps: setUpJava(GRADLE_VERSION.exec(script)?.[1]),
        command: [hasWrapper ? './gradlew' : 'gradle', '--no-daemon', 'classes'],
    };
    if (!hasWrapper)
        return { ...build, doubt: 'there is no executable `gradlew` to pin the version' };
    return /android|multiplatform/i.test(script)
        ? { ...build, doubt: 'Android and multiplatform builds have no `classes` task' }
        : build;
}

// EXTERNAL MODULE: ./node_modules/zod/v4/classic/schemas.js + 2 modules
var schemas = __webpack_require__(8343);
;// CONCATENATED MODULE: ./src/terminal/init/toolchains/node.ts

/** A type check comes first: it is quicker than a build, and needs no secrets. */
const SCRIPTS = ['typecheck', 'type-check', 'check-types', 'check:types', 'build', 'compile'];
const NEEDS_MORE = /\b(next|nuxt|nuxi|gatsby|docker|dotenv|doppler|migrate)\b|--watch|--env-file/;
/** The major version of pnpm that writes each version of the lock file. */
const PNPM_OF_LOCK = { '5': '7', '6': '8' };
const manifestSchema = schemas/* object */.Ikc({
    scripts: schemas/* record */.g1P(schemas/* string */.YjP(), schemas/* string */.YjP()).default({}),
    packageManager: schemas/* string */.YjP().default(''),
});
async function managerOf(project, declared) {
    const [, name, version] = /^(\w+)@([\d.]+)/.exec(declared) ?? [];
    const uses = (manager, ...locks) => name ? name === manager : locks.some((lock) => project.has(lock));
    if (uses('pnpm', 'pnpm-lock.yaml')) {
        const lock = /^lockfileVersion: '?(\d+)/.exec(await project.read('pnpm-lock.yaml'))?.[1] ?? '';
        const inputs = { version: version ?? PNPM_OF_LOCK[lock] ?? '10' };
        // In CI, pnpm and Yarn 2 hold to the lock file unasked.
        return {
            name: 'pnpm',
            install: ['install'],
            steps: [{ uses: 'pnpm/action-setup@v6', with: inputs }],
        };
    }
    if (uses('yarn', 'yarn.lock')) {
        const isClassic = (await project.read('yarn.lock')).includes('# yarn lockfile v1');
        const install = isClassic ? ['install', '--frozen-lockfile'] : ['install'];
        return { name: 'yarn', install, steps: version ? [{ run: 'corepack enable' }] : [] };
    }
    if (uses('bun', 'bun.lock', 'bun.lockb')) {
        return { name: 'bun', install: ['install'], steps: [{ uses: 'oven-sh/setup-bun@v2' }] };
    }
    const isLocked = project.has('package-lock.json') || project.has('npm-shrinkwrap.json');
    return { name: 'npm', install: [isLocked ? 'ci' : 'install'], steps: [] };
}
async function readManifest(project) {
    try {
        return manifestSchema.parse(JSON.parse(await project.read('package.json')));
    }
    catch {
        return null;
    }
}
async function node(project) {
    const manifest = await readManifest(project);
    const script = SCRIPTS.find((name) => manifest?.scripts[name]);
    if (!manifest || !script)
        return null;
    const manager = await managerOf(project, manifest.packageManager);
    const pinned = (await project.read('.nvmrc')) || (await project.read('.node-version'));
    const version = /^v?(\d[\d.]*|lts\/\S+)/.exec(pinned)?.[1] ?? '24';
    const needs = NEEDS_MORE.exec(manifest.scripts[script] ?? '')?.[0];
    return {
        steps: [{ uses: 'actions/setup-node@v6', with: { 'node-version': version } }, ...manager.steps],
        setup: [manager.name, ...manager.install],
        command: [manager.name, 'run', script],
        doubt: needs && `the script uses \`${needs}\`, so it may need secrets or services, or never end`,
    };
}

;// CONCATENATED MODULE: ./src/terminal/init/toolchains/python.ts
const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt', 'Pipfile'];
const SOURCE = /^(src)\/.*\.py$|^(?!tests?\/)(\w+)\/__init__\.py$/;
/** Python has no build. Compiling it finds syntax errors, and needs no dependencies. */
async function python(project) {
    if (!MANIFESTS.some((name) => project.has(name)))
        return null;
    const folders = project.paths.flatMap((path) => SOURCE.exec(path)?.slice(1).join('') ?? []);
    const sources = folders.length > 0 ? folders : project.paths.filter((it) => /^\w+\.py$/.test(it));
    if (sources.length === 0)
        return null;
    const version = /^3\.\d+/.exec(await project.read('.python-version'))?.[0] ?? '3.x';
    return {
        steps: [{ uses: 'actions/setup-python@v6', with: { 'python-version': version } }],
        command: ['python3', '-m', 'compileall', '-q', ...new Set(sources)],
    };
}

;// CONCATENATED MODULE: ./src/terminal/init/toolchains/index.ts





/** Compilers come first: beside one, a package.json or a requirements.txt is mostly tooling. */
const TOOLCHAINS = [cargo, go, maven, gradle, node, python];
async function findBuild(project) {
    for (const toolchain of TOOLCHAINS) {
        const build = await toolchain(project);
        if (!build)
            continue;
        return project.has('.gitmodules')
            ? { ...build, doubt: build.doubt ?? "the Action's checkout has no submodules" }
            : build;
    }
    return null;
}

;// CONCATENATED MODULE: ./src/terminal/init/workflows.ts

const FORK_WORKFLOW_NAME = 'Pre-Gauntlet fork signal';
const PULL_REQUEST_TYPES = '[opened, synchronize, reopened, ready_for_review, converted_to_draft, edited, closed]';
const IS_NEWS = "(github.event.action != 'edited' || github.event.changes.base)";
const MODEL_KEY = { 'model-api-key': '${{ secrets.PRE_GAUNTLET_API_KEY }}' };
function stepList(steps) {
    return (0,dist/* stringify */.As)(steps, { singleQuote: true }).trimEnd().replace(/^/gm, '      ');
}
/** `+` and `!` are allowed in a branch's name, and special in a filter. */
function branchFilter(branch) {
    const filter = branch.replace(/[+!]/g, '\\$&');
    return (0,dist/* stringify */.As)([filter], { collectionStyle: 'flow', flowCollectionPadding: false }).trim();
}
function mainWorkflow(options) {
    const { uses, branch, steps } = options;
    const check = { uses, with: { 'pull-request': '${{ inputs.pull-request }}', ...MODEL_KEY } };
    return `# Require the commit status "Pre-Gauntlet", not a job of this workflow.
name: Pre-Gauntlet
on:
  pull_request: # A paths filter would leave other pull requests without the status.
    types: ${PULL_REQUEST_TYPES}
  workflow_run:
    workflows: [${FORK_WORKFLOW_NAME}]
    types: [completed]
  issue_comment:
    types: [created]
  merge_group:
  push:
    branches: ${branchFilter(branch)}
  schedule:
    - cron: '17 5 * * *'
  workflow_dispatch:
    inputs:
      pull-request:
        description: Pull request number; empty for all
        required: false

permissions:
  contents: read
  statuses: write # the required check
  checks: write # annotations
  pull-requests: write # comment, reactions, labels that exist

jobs:
  check:
    if: >-
      (github.event_name == 'pull_request'
        && github.event.pull_request.head.repo.full_name == github.repository
        && ${IS_NEWS})
      || (github.event_name == 'workflow_run' && github.event.workflow_run.conclusion == 'success')
      || (github.event_name == 'issue_comment' && github.event.issue.pull_request
        && contains(github.event.comment.body, '/align'))
      || github.event_name == 'merge_group'
      || inputs.pull-request
    runs-on: ubuntu-latest
    timeout-minutes: 45
    concurrency:
      group: pre-gauntlet-\${{ github.event.pull_request.number || github.event.issue.number || inputs.pull-request || github.event.workflow_run.head_sha || github.sha }}
      queue: max # actionlint 1.7 does not know this key yet
    steps:
${stepList([...steps, check])}

  # Checks the open pull requests again when their base has moved.
  sweep:
    if: >-
      github.event_name == 'push' || github.event_name == 'schedule'
      || (github.event_name == 'workflow_dispatch' && !inputs.pull-request)
    runs-on: ubuntu-latest
    timeout-minutes: 45
    concurrency:
      group: pre-gauntlet-sweep-\${{ github.event_name }}-\${{ github.ref }}
    steps:
${stepList([...steps, { uses, with: MODEL_KEY }])}
`;
}
const FORK_WORKFLOW = `# A fork's run cannot write the status, so it only wakes the other workflow.
name: ${FORK_WORKFLOW_NAME}
on:
  pull_request:
    types: ${PULL_REQUEST_TYPES}

permissions: {}

jobs:
  signal:
    if: >-
      github.event.pull_request.head.repo.full_name != github.repository
      && ${IS_NEWS}
    runs-on: ubuntu-latest
    steps:
      - run: 'true'
`;

;// CONCATENATED MODULE: ./src/terminal/init/init.ts












/** The Action has no published address yet. */
const PLACEHOLDER = 'OWNER/pre-gauntlet@v1';
const REFERENCE = /^[\w.-]+(\/[\w.-]+)+@[\w./-]+$/;
const WORKFLOW = '.github/workflows/pre-gauntlet.yml';
const FORK_SIGNAL = '.github/workflows/pre-gauntlet-fork.yml';
const SETTINGS = '.github/pre-gauntlet.yml';
function eitherEnding(project, path) {
    return [path, path.replace(/yml$/, 'yaml')].find((name) => project.exists(name));
}
/** A new settings file would hide the ones that are there. */
async function presentSettings(project) {
    const hasTable = (await project.read('pyproject.toml')).includes('tool.adversarial-spec');
    return eitherEnding(project, SETTINGS) ?? (hasTable ? 'pyproject.toml' : undefined);
}
async function place(root, path, text, present) {
    if (present)
        return { path: present, written: false };
    await (0,promises_.mkdir)((0,external_node_path_.dirname)((0,external_node_path_.join)(root, path)), { recursive: true });
    await (0,promises_.writeFile)((0,external_node_path_.join)(root, path), text, { flag: 'wx' });
    return { path, written: true };
}
async function findSpecs(project) {
    const settings = await (0,inspect/* loadSettings */.M5)(async (path) => (await project.read(path)) || undefined);
    const reader = (0,spec_reader/* createSpecReader */.t)(settings);
    return project.paths.filter((path) => reader.isSpec(path) && !reader.isArchived(path));
}
/** Writes the workflows and the settings that are not there yet, and says what is left to do. */
async function runInit(options) {
    const { root, git, uses = PLACEHOLDER } = options;
    if (!REFERENCE.test(uses)) {
        throw new errors/* ConfigError */.xL(`--uses ${uses} is no reference to an Action. Write it as OWNER/REPO@REF.`);
    }
    const project = await openProject(root, git);
    const branch = project.defaultBranch;
    const specs = await findSpecs(project);
    const build = await findBuild(project);
    const schemaFiles = findSchemaFiles(project.paths);
    const text = mainWorkflow({ uses, branch, steps: build?.steps ?? [] });
    const workflow = await place(root, WORKFLOW, text, eitherEnding(project, WORKFLOW));
    const signal = await place(root, FORK_SIGNAL, FORK_WORKFLOW, eitherEnding(project, FORK_SIGNAL));
    const present = await presentSettings(project);
    const settings = await place(root, SETTINGS, settingsFile(build, schemaFiles), present);
    const outcome = {
        files: [workflow, signal, settings],
        branch,
        specs,
        found: settings.written ? { build, schemaFiles } : null,
        placeholder: workflow.written && uses === PLACEHOLDER ? PLACEHOLDER : null,
    };
    process.stdout.write((0,render_escape/* terminalText */.eR)(summary(outcome)));
    return 0;
}


/***/ })

};
