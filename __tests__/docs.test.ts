import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import MarkdownIt from 'markdown-it';
import { parse } from 'yaml';
import { generatedFiles } from '../scripts/generated-files.js';
import { loadSettings } from '../src/engine/settings.js';
import { runCli } from './support/cli.js';
import { createRepo, temporaryFolder } from './support/repo.js';

const read = (path) => readFileSync(path, 'utf8');
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const settingsSchema = JSON.parse(read('schemas/settings.schema.json'));
const action = parse(read('action.yml'));

const examples = (language) =>
  PAGES.flatMap((page) =>
    new MarkdownIt()
      .parse(read(page), {})
      .filter(({ type, info }) => type === 'fence' && info === language)
      .map(({ content, map }) => ({ place: `${page}:${map[0] + 1}`, content })),
  );
const isWorkflow = ({ content }) => /^\s*(jobs|steps|repos):|\buses:/m.test(content);

test.each(Object.entries(generatedFiles()))('%s is current (npm run generate)', (path, text) => {
  expect(read(path)).toBe(text);
});

test.each(examples('yaml').filter((example) => !isWorkflow(example)))(
  'the settings at $place load',
  async ({ content }) => {
    await expect(
      loadSettings(async (path) => (path === 'a.yml' ? content : undefined), 'a.yml'),
    ).resolves.toBeDefined();
    expect(new Ajv({ validateFormats: false }).validate(settingsSchema, parse(content))).toBe(true);
  },
);

test.each(examples('toml'))('the settings at $place load', async ({ content }) => {
  await expect(loadSettings(async () => content, 'pyproject.toml')).resolves.toBeDefined();
});

test.each(examples('yaml').filter(isWorkflow))(
  'the workflow at $place uses real inputs',
  ({ content }) => {
    const inputs = [];
    parse(content, (_key, value) => {
      if (value?.uses?.includes('pre-gauntlet')) inputs.push(...Object.keys(value.with ?? {}));
      return value;
    });
    expect(Object.keys(action.inputs)).toEqual(expect.arrayContaining(inputs));
  },
);

test('every flag that the docs give to the CLI exists', async () => {
  const helps = await Promise.all(
    [[], ['review'], ['plan'], ['init'], ['audit'], ['replay']].map((args) =>
      runCli(temporaryFolder(), [...args, '--help']),
    ),
  );
  const known = helps.flatMap(({ stdout }) => stdout.match(/--[a-z-]+/g));
  const calls = PAGES.flatMap(
    (page) => read(page).match(/(?<![\w/-])pre-gauntlet [^`\n#]*/g) ?? [],
  );
  expect(known).toEqual(
    expect.arrayContaining(calls.flatMap((call) => call.match(/--[a-z][a-z-]*/g) ?? [])),
  );
});

test('every setting is documented', () => {
  const page = read('docs/settings.md');
  expect(
    Object.keys(settingsSchema.properties).filter((key) => !page.includes(`| \`${key}\``)),
  ).toEqual([]);
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const slugs = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = new MarkdownIt()
    .parse(read(page), {})
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
    .filter((link) => {
      const [file, heading] = link.split('#');
      const path = file ? join(dirname(page), file) : page;
      return (
        !link.startsWith('http') &&
        !(existsSync(path) && (!heading || slugs(path).includes(heading)))
      );
    });
  expect(broken).toEqual([]);
});

test.each([
  [
    'check',
    0,
    ['src/core/wording.ts', 'src/terminal/output.ts', '__tests__/e2e/cli-output.test.ts'],
  ],
  [
    'review',
    1,
    [
      'src/core/concern.ts',
      'src/rules/git/git-stale.ts',
      'src/report/markdown.ts',
      'src/report/sarif.ts',
      '__tests__/e2e/formats.test.ts',
      'examples/findings.json',
    ],
  ],
])('the output of the %s in the README is what the CLI prints', async (_name, index, paths) => {
  const [command, ...shown] = examples('console')[index].content.split('\n');
  const [args, input] = command.replace('$ pre-gauntlet ', '').split(' < ');
  const repo = createRepo(Object.fromEntries(paths.map((path) => [path, read(path)])));
  const { stdout } = await runCli(repo.dir, args.split(' '), {}, read(input));
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(shown));
});
