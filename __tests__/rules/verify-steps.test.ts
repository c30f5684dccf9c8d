import { describe, expect, test } from '@jest/globals';
import { checkFiles } from '../support/check.js';

const PLAN = 'docs/plans/codes.md';
const GSD_PLAN = '.planning/phases/01-till/01-01-PLAN.md';
const RULES = ['CHECK_BROKEN', 'COMMAND_CANNOT_RUN', 'SCRIPT_MISSING'];

const till = {
  'README.md': '# Till\n',
  '.gitignore': 'drafts/\n*.local.yml\n',
  'package.json': '{ "scripts": { "test": "vitest" }, "devDependencies": { "vitest": "3" } }',
  'pnpm-lock.yaml': '',
  'vitest.config.ts': `export default { test: {
    coverage: { include: ['lib/**'] }, // include: ['**']
    include: ['src/**/*.test.ts'],
  } };`,
  'src/cart.ts': 'export const total = oldSum(1);\n',
  'src/cart.test.ts': '',
  'lib/tax.ts': 'export const VAT = 20;\n',
  'lib/tax.test.ts': '',
  'tests/test_cart.py': 'class TestCart:\n    def test_total(self): ...\n',
  'tests/test_kinds.py': 'class TestKinds(TestCart): ...\n',
  'go.mod': 'module example.com/till\n',
  'store/store_test.go': 'func TestOpenTwice(t *testing.T) { connect() }\n',
  'queue/queue_test.go': 'func TestPush(t *testing.T) {}\n',
  'Cargo.toml': '[package]\nname = "till"\n',
  'src/lib.rs': '#[test]\nfn adds_up() {}\n',
  'pom.xml': '<project><modules><module>core</module></modules></project>',
  'core/pom.xml': '<project><artifactId>till-core</artifactId></project>',
  'core/src/test/java/till/CartTest.java': 'package till;\nclass CartTest { void totals() {} }',
  'settings.gradle': "include ':web-app'\n",
  'Till.sln': '',
  'api/Api.csproj': '',
  'api.Tests/CartTests.cs': 'class CartTests { void Totals() {} }',
  'composer.json': '{ "scripts": { "analyse": "x" }, "scripts-aliases": { "analyse": ["stan"] } }',
  'tests/CartTest.php': "it('adds the tax', fn () => 1);",
};

const code = (language, text) => `\n\`\`\`${language}\n${text}\n\`\`\`\n\n`;
const run = (command, before = '') => `${before}\n\nVerify:\n${code('bash', command)}`;
const task = (check, action = 'Round the sum.') => ({
  [GSD_PLAN]: `<task type="auto">\n<name>Round</name>\n<files>src/cart.ts</files>\n<action>\n${action}\n</action>\n<verify><automated>${check}</automated></verify>\n</task>\n`,
});

async function concernsOf(plan, more = {}) {
  const branch = typeof plan === 'string' ? { [PLAN]: plan } : plan;
  const { concerns } = await checkFiles({ base: { ...till, ...more }, branch });
  return concerns.filter(({ rule }) => RULES.includes(rule));
}

async function raised(plan, more = {}) {
  return (await concernsOf(plan, more)).map(({ severity, subject }) => `${severity} ${subject}`);
}

describe('a command that the repository refuses', () => {
  test.each([
    ['mvn -q -pl core,billing -am verify', 'billing'],
    ['mvn -pl :till-web test', 'till-web'],
    ['mvn -f server/pom.xml test', 'server/pom.xml'],
    ['./mvnw test', 'mvnw'],
    ['gradle :mobile:assemble', 'mobile'],
    ['dotnet test -c Release Shop.sln', 'Shop.sln'],
    ['dotnet run --project src\\Worker', 'src/Worker'],
    ['composer run-script analyze', 'analyze'],
    ['composer test', 'test'],
    ['npm ci --silent', 'npm'],
    ['yarn install --immutable', 'yarn'],
    ['git add src/cart.ts \\\n  src/crat.ts', 'src/crat.ts'],
    ['git add drafts/idea.md', 'drafts/idea.md'],
    ['! grep -q oldSum src/crat.ts', 'src/crat.ts'],
    ['npx vitest run lib/tax.test.ts', 'lib/tax.test.ts'],
    ['cd /srv/till && node lib/gone.js', 'lib/gone.js'],
  ])('%s', async (command, subject) => {
    expect(await raised(run(command))).toEqual([`WARN ${subject}`]);
  });

  test.each([
    ['mvn -pl core,:till-core,!gone test', ''],
    ['mvn -pl billing test', 'Create `billing/pom.xml`.'],
    ['gradle :web-app:test :wA:test', ''],
    ['gradle :mobile:test', 'Modify `settings.gradle`.'],
    ['gradle wrapper && ./gradlew build', ''],
    ['dotnet build Till.sln && dotnet run --project api -- in/Other.sln', ''],
    ['dotnet new xunit -o Jobs && dotnet test Jobs/Jobs.csproj', ''],
    ['composer stan && composer normalize && composer bamarni:bin', ''],
    ['pnpm install --frozen-lockfile', ''],
    ['npm install && npm ci', ''],
    ['git add -f drafts/idea.md', ''],
    ['git add drafts/idea.md', 'Modify `.gitignore`.'],
    ['git add web/package-lock.json report.json', ''],
    ['git add lib/tax.ts', '## A\n\n- [ ] Delete `lib/tax.ts`\n\n## B\n\n- [ ] Commit'],
    ['./report > lib/sums.json && grep -q ok lib/sums.json', ''],
    ['npx vitest run src/cart.test.ts', ''],
    ['npx vitest run --config other.ts lib/tax.test.ts', ''],
    ['npx vitest run lib/tax.test.ts', 'Modify `vitest.config.ts`.'],
    ['cd /srv/till/vendor-app && node lib/gone.js', ''],
  ])('%s can run', async (command, before) => {
    expect(await raised(run(command, before))).toEqual([]);
  });

  test.each([
    ['gradle :mobile:test', 'settings.gradle', 'file("apps").eachDir { include it.name }'],
    ['npx vitest run lib/tax.test.ts', 'vitest.config.ts', "({ test: { include: ['a', ...b] } })"],
  ])('%s is unknown where %s computes its list', async (command, path, text) => {
    expect(await raised(run(command), { [path]: text })).toEqual([]);
  });

  test("Vitest's globs may start in a package below its settings", async () => {
    const web = { 'web/package.json': '{}', 'web/src/page.test.ts': '' };
    expect(await raised(run('cd web && npx vitest run src/page.test.ts'), web)).toEqual([]);
  });

  test('reads a check inside CDATA', async () => {
    expect(await raised(task('<![CDATA[npm run tset]]>'))).toEqual(['WARN tset']);
  });

  test("one person's home is a note, and a warning for a plan that runs in a worktree", async () => {
    const plan = task('cd /Users/kim/till &amp;&amp; npm test');
    const worktrees = { '.planning/config.json': '{ "workflow": { "use_worktrees": true } }' };
    expect(await raised(plan)).toEqual(['INFO /Users/kim']);
    expect(await raised(plan, worktrees)).toEqual(['WARN /Users/kim']);
    expect(await raised(task('ssh box ls /home/app/till'), worktrees)).toEqual([]);
  });
});

describe('a test selector', () => {
  test.each([
    ['pytest tests/test_cart.py::TestCarts::test_total', 'TestCarts::test_total', 'TestCart'],
    ['pytest tests/test_cart.py::TestCart::test_tot', 'TestCart::test_tot', 'test_total'],
    ['go test ./store -run TestPush', 'TestPush', null],
    ['go test ./... -run=connect', 'connect', null],
    ["go test ./store/... -run '^Test(Open|Close)$'", '^Test(Open|Close)$', 'TestOpenTwice'],
    ['cargo test -p till rounds_up', 'rounds_up', null],
    ['mvn test -Dtest=CartTest#rounds', 'CartTest#rounds', null],
    ["gradle test --tests '*.Basket*'", '*.Basket*', null],
    ['dotnet test --filter FullyQualifiedName~Basket', 'FullyQualifiedName~Basket', null],
    ['vendor/bin/phpunit --filter BasketTest', 'BasketTest', null],
  ])('%s matches nothing', async (command, subject, suggestion) => {
    expect(await concernsOf(run(command))).toMatchObject([
      { rule: 'CHECK_BROKEN', severity: 'WARN', subject, suggestion },
    ]);
  });

  test.each([
    'pytest "tests/test_cart.py::TestCart::test_total[empty]"',
    'pytest tests/test_kinds.py::TestKinds::test_total',
    'pytest --deselect tests/test_cart.py::test_slow',
    "go test ./store -run 'TestClose|Open.*ce/empty'",
    'go test ./store -run NONE',
    'go test ./store -run Skip -bench .',
    'go test ./store -run "$PICKED"',
    'cargo test --features big_sums adds_',
    'cargo test passes',
    "mvn test -Dtest='Cart*,!Slow'",
    'gradle test --tests till.CartTest.totals',
    'dotnet test --filter "Category=Slow|Name~Basket"',
    'php artisan test --filter adds_the_tax',
  ])('%s may match', async (command) => {
    expect(await raised(run(command))).toEqual([]);
  });

  const shown = `Add a test to \`store/store_test.go\`:\n${code('go', 'func TestShut(t *testing.T) {}')}`;

  test.each([
    ['in code', shown.replace('TestShut', 'TestCloseTwice'), []],
    ['in a file, without code', 'Modify `store/store_test.go`.', []],
    ['in prose', 'Write a test of closing.', []],
    ['in prose, beside code', `${shown}Also add a test of closing.`, []],
    ['under another name', shown, ['WARN TestClose']],
    ['to another package', 'Add a test to `queue/queue_test.go`.', ['WARN TestClose']],
  ])('and a test that the plan adds %s', async (_, before, expected) => {
    expect(await raised(run('go test ./store -run TestClose', before))).toEqual(expected);
  });
});

describe('a search', () => {
  test.each([
    ['grep -c "GST\\|HST" lib/tax.ts', 'GST\\|HST'],
    ['rg -q "const vat" lib/tax.ts 2>&amp;1 || exit 1', 'const vat'],
    ['npm test \\\n  && grep -qF "VAT.*" lib/tax.ts', 'VAT.*'],
  ])('%s seeks what no step writes', async (check, subject) => {
    expect(await raised(task(check))).toEqual([`WARN ${subject}`]);
  });

  test.each([
    'grep -q rounded src/cart.ts',
    'grep -qi "const vat" lib/tax.ts',
    'grep -qE "(GST|VAT) = [0-9]+" lib/tax.ts',
    'grep -q "VATS\\? =" lib/tax.ts',
    'grep -qv GST lib/tax.ts',
    'grep -c GST lib/tax.ts | grep -qx 0',
    'grep -q GST lib/tax.ts || echo clean',
    'grep -q GST lib/tax.ts && echo FAIL',
    'if grep -q GST lib/tax.ts; then exit 1; fi',
    'test $(grep -c GST lib/tax.ts) = 0',
    'grep -q left-pad package.json',
  ])('%s may pass', async (check) => {
    expect(await raised(task(check))).toEqual([]);
  });

  test.each([
    ['`grep -n GST lib/tax.ts` succeeds.', ['WARN GST']],
    ['`grep -q GST lib/tax.ts` tells which tax it is.', []],
    [run('grep -n GST lib/tax.ts'), []],
    [run('grep -q GST lib/tax.ts', 'Add GST beside the other tax.'), []],
    [run('grep -q GST lib/tax.ts', 'Modify `lib/*.ts`.'), []],
  ])('in prose: %j', async (plan, expected) => {
    expect(await raised(plan)).toEqual(expected);
  });

  const writes = (text) => `Add to \`src/cart.ts\`:\n${code('ts', text)}`;
  const comment = writes('// Was oldSum.');

  test.each([
    [run('! grep -rn "oldSum\\|older" src/', comment), ['WARN oldSum\\|older']],
    [`${comment}\`grep oldSum src/cart.ts\` returns no matches.`, ['WARN oldSum']],
    [run('! grep -q oldSum lib/tax.ts', comment), []],
    [run('! grep -q "^oldSum" src/cart.ts', comment), []],
    [run('! grep oldSum src/cart.ts | grep -v //', comment), []],
    [run('! grep -q oldSum src/cart.ts', `${comment}Then edit \`src/cart.ts\` again.`), []],
    [run('! grep -q oldSum src/cart.ts', writes('export const total = oldSum(1); // goes')), []],
    [run('! grep -q oldSum src/cart.ts') + comment, []],
  ])('that forbids a text: %j', async (plan, expected) => {
    expect(await raised(plan)).toEqual(expected);
  });
});
