import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { hasTarget, readMakefile } from '../../src/code/scripts/makefile.js';
import { commandsIn } from '../../src/spec/commands/shell.js';
import { checkFiles } from '../support/check.js';
import { PROPERTY } from '../support/property.js';

const manifest = (name: string, scripts: string[], devDependencies = {}) =>
  JSON.stringify({
    name,
    scripts: Object.fromEntries(scripts.map((s) => [s, 'x'])),
    devDependencies,
  });

const FILES = {
  'package.json': manifest('shop', ['build', 'test:unit'], { vitest: '1', '@biomejs/biome': '1' }),
  'apps/web/package.json': `\uFEFF${manifest('@shop/site', ['dev', 'test'])}`,
  'apps/api/package.json': manifest('api', ['serve']),
  'broken/package.json': '{',
  Makefile: `include mk/*.mk
-include .env local.mk
BIN := shop
URL = http://a:1
all check: $(BIN) # or: hidden
\techo recipe: no
$(BIN):
docker-%:
%.o: %.c
`,
  'mk/release.mk': 'include mk/deep/more.mk\nrelease::\n',
  'mk/deep/more.mk': 'sign \\\r\n  verify:\r\n',
  'docs/Makefile': 'html:\n',
  'docs/ci.mk': 'links:\n',
  'any/Makefile': '%:\n',
  'vague/Makefile': 'include $(TOP)/rules.mk\n',
};

async function missing(text: string, sibling = '') {
  const base = { ...FILES, 'specs/001-a/plan.md': sibling };
  const { of } = await checkFiles({ base, branch: { 'specs/001-a/tasks.md': text } });
  return of('SCRIPT_MISSING')
    .map(({ subject, evidence_refs }) => `${subject} in ${evidence_refs[1].source}`)
    .join(', ');
}

const shell = (...lines: string[]) => ['```bash', ...lines, '```'].join('\n');

test.each([
  ['Run `npm run lint`, then `npm run lint` again.', 'lint in package.json'],
  ['Add tests and run `npm test`.', 'test in package.json'],
  ['`CI=1 npm run --silent lint -- --if-present > out`', 'lint in package.json'],
  ['`pnpm test:unti`', 'test:unti in package.json'],
  ['`pnpm run vitest`', 'vitest in package.json'],
  ['- [ ] Run npm run lint to verify.', 'lint in package.json'],
  ['Run cd docs && make pdf.', 'pdf in docs/Makefile'],
  ['- [x] Tidy\n  - Run npm run lint', ''],
  ['Run npm run dev --prefix apps/web', ''],
  ['Start with make targets, then go on.', ''],
  ['`yarn seed`', 'seed in package.json'],
  ['`bun run dev`', 'dev in package.json'],
  ['`cd apps/web/ && npm run build`', 'build in apps/web/package.json'],
  ['`npm --prefix ./apps/api run dev`', 'dev in apps/api/package.json'],
  ['`npm run serve -w @shop/site`', 'serve in apps/web/package.json'],
  ['`pnpm --filter=api dev`', 'dev in apps/api/package.json'],
  ['`yarn workspace api run dev`', 'dev in apps/api/package.json'],
  [shell('$ cd apps', '$ cd api', '$ npm run build # now'), 'build in apps/api/package.json'],
  [
    '<verify>\n<automated>cd apps/api &amp;&amp; npm test</automated>\n</verify>',
    'test in apps/api/package.json',
  ],
  ['`make -j 4 V=1 all hidden recipe`', 'hidden in Makefile, recipe in Makefile'],
  ['`make -C docs all`', 'all in docs/Makefile'],
  ['`cd docs; make -f ci.mk html`', 'html in docs/ci.mk'],
])('%j lacks %s', async (spec, expected) => {
  expect(await missing(spec)).toBe(expected);
});

test.each([
  '`npm run build && pnpm test:unit || yarn run build`',
  '`npm ci`, `pnpm install`, `yarn`, `yarn dlx seed`, `bun test`, `npm run`',
  '`pnpm vitest run`, `yarn biome check`, `pnpm tsc`, `bun run src/seed.ts`',
  '`npm run <script>`, `npm run $NAME`, `npm run test:*`, `npm run lint --if-present`',
  '`pnpm -r dev`, `npm run serve --workspaces`, `pnpm -F "./apps/*" dev`, `pnpm -F new seed`',
  'Edit `apps/web/src/cart.ts`, then `npm run dev`.',
  '`cd /Users/sam/app && npm run seed`, `cd elsewhere && npm run seed`, `cd broken && npm test`',
  shell('cd apps/web && npm test', 'cd apps/api && npm run serve', 'npm run build'),
  shell('cd apps/web', 'npm test', 'cd ../..', 'npm run build'),
  shell('# npm run seed', 'echo "npm run seed; npm run seed"'),
  '```js\nnpm run seed\n```',
  '`cd evals && bun run check`, later `bun run check` again',
  '- [x] Run `npm run seed`',
  'There is no `npm run lint` here.',
  'Add a `seed` script.\n\nRun `npm run seed`.',
  'Add `npm run seed`, which loads the data.',
  '`package.json` に `seed` を書く。\n\n`npm run seed`',
  '```json\n"seed": "node seed.js"\n```\n\n`npm run seed`',
  'Create `tools/package.json`.\n\n`npm run seed`',
  '`pnpm add -D prisma`, then `pnpm prisma generate`',
  '`make`, `make check release verify`, `make shop`, `make docker-push`, `make out/a.o`',
  '`make -C any seed`, `make -C vague seed`, `make -C build seed`',
  '```\nmake sure it works\n```',
  '<verify>make check passes cleanly</verify>',
  '```make\nseed: all\n\t./seed\n```\n\n`make seed`',
])('stays quiet on %j', async (spec) => {
  expect(await missing(spec)).toBe('');
});

test('knows what a sibling adds', async () => {
  expect(await missing('`npm run seed`', '- [ ] Add a seed script to package.json')).toBe('');
});

const name = fc.stringMatching(/^x[a-z-]{0,8}$/);

test('splits a line of shell into the commands that it was made of', () => {
  const commands = fc.array(fc.array(name, { minLength: 1 }));
  const mark = fc.constantFrom(' && ', ';', ' || ', '|', ') ; (');
  const property = fc.property(
    commands,
    mark,
    fc.constantFrom('', '"', "'"),
    (all, joint, quote) => {
      const line = all
        .map((words) => words.map((word) => quote + word + quote).join(' '))
        .join(joint);
      expect(commandsIn(`${line} # a; b`).map(({ words }) => words)).toEqual(all);
    },
  );
  fc.assert(property, PROPERTY);
});

test("finds a makefile's targets, and nothing in its recipes, comments and variables", () => {
  const noise = fc.constantFrom('\tno: x', '# no: x', 'no := a:b', 'export no ?= 1', '', '%.o: no');
  const property = fc.property(fc.array(fc.tuple(name, noise)), (rules) => {
    const makefile = readMakefile(
      rules.map(([target, line]) => `${target}: no\n${line}\n`).join(''),
    );
    expect(makefile.targets).toEqual([...new Set(rules.map(([target]) => target))]);
    expect(hasTarget(makefile, 'no')).toBe(false);
  });
  fc.assert(property, PROPERTY);
});
