import { describe, expect, test } from '@jest/globals';
import { RULES } from '../../src/rules/index.js';
import { check, checkFiles, checkRepo } from '../support/check.js';

const PLAN = 'docs/plans/tax.md';
const BASE = {
  'package.json': '{"scripts":{},"devDependencies":{"tsx":"4"}}',
  'web/package.json': '{}',
  'src/cart.ts': 'export function total() {}\n',
  'src/rates.ts': 'export const VAT = 1;\n',
  'build/release.ts': 'export {};\n',
  '.gitignore': 'cache/\n',
};

async function raised(plan: string, branch = {}, settings = {}) {
  return (await checkFiles({ base: BASE, branch: { [PLAN]: plan, ...branch }, settings })).all;
}

const importing = (module: string) =>
  `Modify \`src/cart.ts\`:\n\n\`\`\`ts\nimport { VAT } from '${module}';\n\`\`\`\n`;
const running = (path: string) => `Run \`npx tsx ${path}\`.\n`;

describe.each([
  ['an order', (path) => `Modify \`${path}.ts\`.\n`],
  ['an import', (path) => importing(`../${path}`)],
  ['a command', (path) => running(`${path}.ts`)],
])('%s', (_name, needing) => {
  test.each(['src/generated/api', 'src/api.gen', 'vendor/x/api', 'src/cache/api', 'web/out/api'])(
    'does not need %s, which is outside git',
    async (path) => expect(await raised(needing(path))).toEqual([]),
  );

  test.each(['src/tax', 'src/out/tax', 'build/tax'])('needs %s', async (path) => {
    expect(await raised(needing(path))).toHaveLength(1);
  });

  test('may need what another spec of the pull request creates', async () => {
    const other = { 'docs/plans/first.md': 'Create `src/tax.ts`.\n' };
    expect(await raised(needing('src/tax'), other)).toEqual([]);
  });

  const tasks = (...texts: string[]) =>
    texts.map((it, at) => `## Task ${at + 1}\n\n- [ ] ${it}\n`).join('\n');
  const DELETE = 'Delete `src/rates.ts`';

  test('cannot use a file that an earlier task deletes, which never blocks', async () => {
    const { concerns } = await checkFiles({
      base: BASE,
      branch: { [PLAN]: tasks(DELETE, needing('src/rates')) },
    });
    expect(concerns.filter(({ severity }) => severity !== 'INFO')).toMatchObject([
      {
        severity: 'WARN',
        message: 'This step needs `src/rates.ts`, which the task at line 3 deletes.',
      },
    ]);
  });

  test.each([
    ['the same task deletes', [`${DELETE}\n- [ ] ${needing('src/rates')}`]],
    ['a later task deletes', [needing('src/rates'), DELETE]],
    ['is deleted twice', [DELETE, needing('src/rates'), DELETE]],
    ['comes back as a folder', [DELETE, 'Create `src/rates/index.ts`', needing('src/rates')]],
  ])('can use a file that %s', async (_when, texts) => {
    expect(await raised(tasks(...texts))).toEqual([]);
  });
});

test('another spec of the pull request may add a script', async () => {
  const other = { 'docs/plans/first.md': 'Add a `seed` script to `package.json`.\n' };
  expect(await raised('Run `npm run seed`.')).toEqual(['WARN SCRIPT_MISSING seed']);
  expect(await raised('Run `npm run seed`.', other)).toEqual([]);
});

test('one cause is one concern, the gravest, and it takes over the identity of the other', async () => {
  const scenario = {
    base: BASE,
    branch: { [PLAN]: 'Call the existing `addTax()` in `src/cart.ts`.' },
  };
  const [alone] = (
    await checkFiles({ ...scenario, settings: { severity: { NAME_MISSING: 'OFF' } } })
  ).of('SYMBOL_MISSING');
  const both = await checkFiles({
    ...scenario,
    settings: { severity: { NAME_MISSING: 'BLOCKER' } },
  });
  expect(both.all).toEqual(['BLOCKER NAME_MISSING addTax']);
  expect(both.of('NAME_MISSING')[0].aliases).toContain(alone.hash);
});

test('an open box still warns where the rest of the plan is carried out', async () => {
  const work = { 'src/cart.ts': 'export const total = 1;\n' };
  const plan = (box: string) => `- [${box}] Modify \`src/cart.ts\`\n- [ ] Modify \`src/tax.ts\`\n`;
  expect(await raised(plan('x'), work)).toEqual(['WARN FILE_MISSING src/tax.ts']);
  expect(await raised(plan(' '), work)).toEqual([]);
});

test('a rule that has not earned a warning gives notes', () => {
  const unproven = RULES.filter(({ standing }) => standing === 'unproven');
  expect(new Set(unproven.map(({ severity }) => severity))).toEqual(new Set(['INFO']));
});

test('a file that base and the branch both add is one concern, even once the work is done', async () => {
  const scenario = {
    base: BASE,
    branch: { [PLAN]: 'Create `src/tax.ts`.' },
    later: { 'src/tax.ts': 'b' },
  };
  expect((await checkFiles(scenario)).all).toEqual([
    'BLOCKER GIT_AFFECTED_FILES_CHANGED src/tax.ts',
  ]);
  const done = await checkFiles({ ...scenario, next: { 'src/tax.ts': 'a' } });
  expect(done.all).toEqual(['WARN FILE_ALREADY_EXISTS src/tax.ts']);

  const { repo } = await check({ ...scenario, next: { 'src/tax.ts': 'a' } });
  repo.git('merge', '--strategy-option=ours', '--no-edit', 'main');
  expect((await checkRepo(repo)).all).toEqual(done.all);
});

test('many untrue ticks are one concern', async () => {
  const ticks = (count: number) =>
    Array.from({ length: count }, (_, at) => `- [x] Create \`src/part${at}.ts\`\n`).join('');
  expect(await raised(ticks(4))).toHaveLength(4);
  expect(await raised(ticks(5))).toEqual(['WARN TASK_NOT_DONE src/part0.ts']);
  const settings = { severity: { TASK_NOT_DONE: 'BLOCKER' } };
  expect(await raised(ticks(5), {}, settings)).toHaveLength(5);
});

test('the helpers that one block leaves undefined are one concern', async () => {
  const block = (code: string) => `Modify \`src/cart.ts\`:\n\n\`\`\`ts\n${code}\n\`\`\`\n\n`;
  const plan = block('startTestServer();\nseedTestOrders();') + block('stopTestServer();');
  const { of, lowered } = await checkFiles({ base: BASE, branch: { [PLAN]: plan } });
  expect(of('NAME_UNDEFINED').map(({ title }) => title)).toEqual([
    '`startTestServer` is not defined, and 1 more like it',
    '`stopTestServer` is not defined',
  ]);
  expect(of('NAME_UNDEFINED')[0].message).toContain('`seedTestOrders`');
  expect(lowered.map(({ finding }) => finding.subject)).toEqual(['seedTestOrders']);
});

describe('what real authors seldom act on is a note, which a setting raises', () => {
  const requirement = (scenario: string) =>
    `### Requirement: Tax\nIt SHALL add.\n\n#### Scenario: ${scenario}\n- **WHEN** a\n`;
  const WORK = { 'src/cart.ts': 'export const total = 1;\n' };
  test.each([
    ['TASK_NOT_DONE', '- [x] Create `test/api_cart.test.ts`', { 'test/cart_api.test.ts': 'x();' }],
    [
      'TEST_NOT_WRITTEN',
      'Modify `src/cart.ts`.\n\nCreate `test/sum.test.ts`. Do that or extend one.',
      WORK,
    ],
    ['TASK_NOT_DONE', '- [x] Add `sum()` to `src/cart.ts`, or inline it', WORK],
    [
      'TEST_NOT_WRITTEN',
      'Modify `src/cart.ts`.\n\nCreate `test/sum.test.ts`.',
      { ...WORK, 'e2e/buy.test.ts': 'x();' },
    ],
    ['TEST_NOT_WRITTEN', '- [x] Modify `src/cart.ts`\n- [ ] Create `test/sum.test.ts`', WORK],
    [
      'NAME_UNDEFINED',
      '',
      {
        'docs/plans/tax-design.md':
          'Modify `src/cart.ts`:\n\n```ts\nconst server = startFakeServer();\n```',
      },
    ],
    [
      'DELTA_NOT_ARCHIVABLE',
      '',
      {
        'openspec/specs/tax/spec.md': `## Requirements\n\n${requirement('old')}`,
        'openspec/changes/vat/specs/tax/spec.md': `## MODIFIED Requirements\n\n${requirement('new')}`,
      },
    ],
    ['FILE_MISSING', '```\nsrc/till/\n├── open.ts  # fixed width\n```', {}],
  ])('%s: %s', async (rule, plan, work) => {
    const scenario = { base: BASE, branch: { [PLAN]: plan, ...work } };
    const severities = async (settings = {}) =>
      (await checkFiles({ ...scenario, settings })).of(rule).map(({ severity }) => severity);
    expect(await severities()).toEqual(['INFO']);
    expect(await severities({ severity: { [rule]: 'WARN' } })).toEqual(['WARN']);
  });
});

test('new tests on base, like new entries of a list, block no plan that adds its own', async () => {
  const base = { 'src/cart.test.ts': "test('a', () => {});\n" };
  const after = async (text: string) =>
    (
      await checkFiles({
        base,
        branch: { [PLAN]: 'Modify `src/cart.test.ts`.' },
        later: { 'src/cart.test.ts': text },
      })
    ).all;
  expect(await after(`${base['src/cart.test.ts']}function helper() {}\n`)).toEqual([]);
  expect(await after('function helper() {}\n')).toHaveLength(1);
});

test('a quoted tag need not close itself as the file does', async () => {
  const base = {
    'src/Tip.tsx': 'export const Tip = () => (\n  <input\n    type="number"\n  />\n);\n',
  };
  const quoting = async (type: string) =>
    (
      await checkFiles({
        base,
        branch: {
          [PLAN]: `In \`src/Tip.tsx\`, replace \`<input type="${type}">\` with \`<Field />\`.`,
        },
      })
    ).all;
  expect(await quoting('number')).toEqual([]);
  expect(await quoting('text')).toHaveLength(1);
});

test('a file to update in a folder that the plan makes does not block', async () => {
  const update = 'Update `src/tax/index.ts`.\n\n';
  expect(await raised(update)).toEqual(['BLOCKER FILE_MISSING src/tax/index.ts']);
  expect(await raised(`Create \`src/tax/vat.ts\`.\n\n${update}`)).toEqual([
    'WARN FILE_MISSING src/tax/index.ts',
  ]);
});

test('a method may be shown for the file beside that of its type', async () => {
  const base = {
    'Cargo.toml': '[package]\nname = "shop"',
    'src/lib.rs': 'mod cart;',
    'src/cart.rs': 'pub struct Cart {}',
    'src/ui/mod.rs': '',
  };
  const showing = async (file: string) => {
    const plan = `Modify \`${file}\`:\n\n\`\`\`rust\npub fn add_tax(&self) {}\n\`\`\`\n\nCreate \`src/till.rs\`:\n\n\`\`\`rust\nuse crate::cart::Cart;\nfn pay(cart: Cart) { cart.add_tax(); }\n\`\`\`\n`;
    return (await checkFiles({ base, branch: { [PLAN]: plan } })).all;
  };
  expect(await showing('src/lib.rs')).toEqual([]);
  expect(await showing('src/ui/mod.rs')).toEqual(['WARN MEMBER_MISSING Cart.add_tax']);
});

test('a slip in the file that a sentence opens with is raised, whatever its verb', async () => {
  expect(await raised('- [ ] In `src/ratse.ts`, put the VAT first')).toEqual([
    'WARN FILE_MISSING src/ratse.ts',
  ]);
  expect(await raised('- [ ] In `src/till.ts`, put the VAT first')).toEqual([]);
});

test('the packages that one manifest lacks are one concern', async () => {
  const code = "import pad from 'left-pad';\nimport timeout from 'p-timeout';";
  expect(await raised(`Modify \`src/cart.ts\`:\n\n\`\`\`ts\n${code}\n\`\`\`\n`)).toEqual([
    'WARN PACKAGE_UNDECLARED left-pad',
  ]);
});

test("a list's item that has no name is called so", async () => {
  const base = { ...BASE, 'src/cart.ts': 'export type Lines = Array<{ price: number }>;\n' };
  const code = 'const total = (lines: Lines) => lines[0].unitCost;';
  const branch = { [PLAN]: `Modify \`src/cart.ts\`:\n\n\`\`\`ts\n${code}\n\`\`\`\n` };
  const [concern] = (await checkFiles({ base, branch })).of('MEMBER_MISSING');
  expect(concern.title).toBe("The list's item has no member `unitCost`");
});

test.each([
  ['## Why\n\nWe lack a way to `npm run audit`.', '## Steps\n\nThen `npm run audit`.'],
  ['```\nAudit | npm run audit | High\n```', '```\nyes | npm run audit\n```'],
  ['Modify `src/cart.ts` and `.test.ts`.', 'Modify `src/cart.ts` and `cart.test.ts`.'],
  ['## Updates\n\nThe `src/old.ts` shim was removed.', '## Updates\n\n`src/old.ts`'],
  ['See `src/cart.js`.', 'See `src/tax.js`.'],
  ['Run it on the current tree, and commit `src/sums.ts`.', 'Run it on the current `src/sums.ts`.'],
])('%j raises nothing, unlike its twin', async (quiet, twin) => {
  expect(await raised(`${quiet}\n`)).toEqual([]);
  expect(await raised(`${twin}\n`)).toHaveLength(1);
});

test("a path whose first folder is not here may start at a submodule's root", async () => {
  const modules = { '.gitmodules': '[submodule "shop"]\n\tpath = shop\n' };
  expect(await raised('Modify `app/tax.ts`.')).toEqual(['BLOCKER FILE_MISSING app/tax.ts']);
  expect(await raised('Modify `app/tax.ts`.', modules)).toEqual([]);
  expect(await raised('Modify `src/tax.ts`.', modules)).toHaveLength(1);
});

test.each([
  ['Add a rate to `src/rates.ts`', 'WARN'],
  ['Add a rate to `rates.ts`', 'INFO'],
])('deleting the file of the merged task %s is a %s', async (task, severity) => {
  const base = { ...BASE, [PLAN]: `- [ ] ${task}\n` };
  const { of } = await checkFiles({ base, branch: { 'src/rates.ts': null } });
  expect(of('SPEC_INVALIDATED')).toMatchObject([{ severity }]);
});

test('in a tree, EDIT outranks a later NEW', async () => {
  expect(await raised('```\nsrc/\n└── cart.ts   # EDIT: add a NEW row\n```\n')).toEqual([]);
});

test('a stale citation of a call leads to the line with its arguments', async () => {
  const cart = `${'\n'.repeat(10)}Club.findById(club);${'\n'.repeat(20)}User.findById(user);\n`;
  const branch = { [PLAN]: '`src/cart.ts:2` calls `User.findById(user)`.\n' };
  const { of } = await checkFiles({ base: { ...BASE, 'src/cart.ts': cart }, branch });
  expect(of('CITATION_STALE')[0].message).toContain('now at line 31');
});

test('a number that base already gives twice is not taken', async () => {
  const features = Array.from({ length: 20 }, (_, at) => [`specs/${at + 1}-a/plan.md`, '# A\n']);
  const base = { ...BASE, ...Object.fromEntries(features), 'specs/1-b/plan.md': '# B\n' };
  const taken = async (path: string) =>
    (await checkFiles({ base, branch: { [path]: '# C\n' } })).of('NUMBER_TAKEN');
  expect(await taken('specs/1-c/plan.md')).toEqual([]);
  expect(await taken('specs/2-c/plan.md')).toHaveLength(1);
});
