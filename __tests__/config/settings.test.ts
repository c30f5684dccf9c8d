import { describe, expect, test } from '@jest/globals';
import { ConfigError } from '../../src/core/errors.js';
import { matchGlobs } from '../../src/core/globs.js';
import { textOf } from '../../src/core/ports/repository.js';
import { defaultSettings, loadSettings } from '../../src/engine/settings.js';
import { decode } from '../../src/integrations/decode.js';

const YAML = '.github/pre-gauntlet.yml';
const TABLE = '[tool.adversarial-spec.compatibility]';

const load = (files, configPath?) => loadSettings(async (path) => files[path], configPath);
const fromYaml = (text) => load({ [YAML]: text });

describe('where settings come from', () => {
  const files = {
    'other.yml': 'base_branch: flag',
    [YAML]: 'base_branch: yml',
    '.github/pre-gauntlet.yaml': 'base_branch: yaml',
    'pyproject.toml': `${TABLE}\nbase_branch = "toml"`,
  };

  test('the first source that exists wins', async () => {
    expect((await load(files, 'other.yml')).base_branch).toBe('flag');
    expect((await load(files)).base_branch).toBe('yml');
    expect((await load({ ...files, [YAML]: undefined })).base_branch).toBe('yaml');
    expect((await load({ 'pyproject.toml': files['pyproject.toml'] })).base_branch).toBe('toml');
  });

  test.each([
    ['no file', {}],
    ['an empty file', { [YAML]: '# nothing yet\n' }],
    ['keys without values', { [YAML]: 'schema_files:\n  # - db.sql\n' }],
    ["another tool's pyproject.toml, even a broken one", { 'pyproject.toml': '[tool.x\n' }],
    [
      'a pyproject.toml that only names the tool',
      {
        'pyproject.toml':
          '[dependency-groups]\npre-gauntlet = []\n[tool.adversarial-spec]\nmodels = []',
      },
    ],
  ])('%s gives the defaults', async (_name, given) => {
    expect(await load(given)).toEqual(defaultSettings());
  });

  test('a named TOML file needs no table, in any letter case', async () => {
    expect((await load({ 'A.TOML': 'mode = "advisory"' }, 'A.TOML')).mode).toBe('advisory');
  });

  test('a named file must exist, and is never a credentials file', async () => {
    await expect(load({}, 'gone.yml')).rejects.toThrow('no settings at gone.yml');
    await expect(load({ '.env': 'mode: advisory' }, '.env')).rejects.toThrow('credentials');
  });

  test('max_rounds falls back to gsd-ultra.json', async () => {
    const gsd = { 'gsd-ultra.json': '{"pipeline": {"adversarial_plan": {"max_rounds": 2}}}' };
    const model = 'model: {provider: openai, name: m}\n';
    expect((await load({ ...gsd, [YAML]: model })).max_rounds).toBe(2);
    expect((await load({ ...gsd, [YAML]: `${model}max_rounds: 7` })).max_rounds).toBe(7);
    expect((await fromYaml(model)).max_rounds).toBe(5);
  });
});

test('a doc type keeps its own defaults for what is not set', async () => {
  const { doc_type_rules } = await fromYaml('doc_type_rules: {prd: {enabled: true}}');
  expect(doc_type_rules).toMatchObject({
    prd: { enabled: true, require_git: true, require_build: false, require_schema: false },
    tech: { enabled: true, require_build: true, require_schema: true, require_trees: true },
    debug: { enabled: true, require_build: true, require_schema: false, require_trees: false },
  });
});

test.each([
  [['notes'], 'notes/deep/a.md', true],
  [['notes'], 'notes/picture.png', false],
  [['notes'], 'notes-old/a.md', false],
  [['.'], 'notes/a.md', true],
  [['apps/*/notes'], 'apps/web/notes/a.md', true],
  [['notes/**', '!notes/old'], 'notes/old/a.md', false],
  [['notes/**.md'], 'notes/deep/a.md', true],
  [[' notes/*.{md, txt} '], 'notes/a.txt', true],
  [['**/Design Docs/*.md'], 'a/Design Docs/b.md', true],
  [['@(a|b)/c[,] d.md'], 'b/c, d.md', true],
])('specs: %j matching %s is %s', async (specs, path, matches) => {
  expect(matchGlobs((await fromYaml(JSON.stringify({ specs }))).specs)(path)).toBe(matches);
});

test('a folder needs no slash in the other lists of globs', async () => {
  const { doc_types, ignore_paths } = await fromYaml('{doc_types: {prd: [a]}, ignore_paths: [a]}');
  for (const globs of [doc_types.prd, ignore_paths]) expect(matchGlobs(globs)('a/b.ts')).toBe(true);
});

test('numbers and booleans where text is meant keep their spelling', async () => {
  const settings = await fromYaml('base_branch: 1.10\nbuild_command: [true, 1.50]');
  expect(settings).toMatchObject({ base_branch: '1.10', build_command: ['true', '1.50'] });
});

test.each([
  ['build_comand: [make]', '`build_comand` is not a known key; did you mean `build_command`?'],
  ['doc_type_rules: {tech: {enabld: true}}', 'in `doc_type_rules.tech`, `enabld`'],
  ['severity: {FILE_MISING: WARN}', 'did you mean `FILE_MISSING`?'],
  ['severity: {FILE_MISSING: warn}', 'must be one of BLOCKER, WARN, INFO, OFF'],
  [
    'build_timeout_seconds: 4',
    '`build_timeout_seconds` must be a whole number from 5 to 300, not 4',
  ],
  ['build_timeout_seconds: 301', 'from 5 to 300'],
  ['file_max_bytes: 2000001', 'file_max_bytes'],
  ['tree_max_depth: 9', 'tree_max_depth'],
  ['tree_max_entries: 20001', 'tree_max_entries'],
  ['context_max_chars: 250001', 'context_max_chars'],
  ['staleness_threshold_days: 0', 'staleness_threshold_days'],
  ['enabled: no', '`enabled` must be true or false'],
  ['build_command: npm run build', '`build_command` must be a list of arguments'],
  ['build_command: []', 'must name a program'],
  ['build_command: [make, "&&", ls]', '`build_command[1]` must not hold'],
  ['setup_command: ["a;b"]', '`setup_command[0]` must not hold'],
  ['repro_prefixes: [["a|b"]]', 'must not hold'],
  ['validation_commands: [{name: v, command: ["a\\nb"]}]', 'must not hold'],
  ['validation_commands: [{command: [a]}]', '`validation_commands[0].name` is required'],
  ['doc_type_rules: {tech: {require_build: true}}', '`build_command` is not set'],
  ['doc_type_rules: {debug: {require_schema: true}}', '`schema_files` is not set'],
  ['schema_files: [../db.sql]', 'outside the repository'],
  ['critical_paths: [/etc]', 'outside the repository'],
  ['projects: [{root: a/../../b}]', 'outside the repository'],
  ['context_files: [app/.env.local]', 'credentials file'],
  ['schema_files: [deploy/key.pem]', 'credentials file'],
  ['redaction_patterns: ["("]', 'not a regular expression'],
  ['specs:\n  - !docs/old.md', 'needs quotes'],
  ['mode: enforce\nmode: advisory', 'unique'],
  ['specs: [a', 'line 1'],
  ['```yaml\nmode: advisory\n```', 'code fence'],
  ['max_matches: "30"', 'remove the quotes'],
  ['- a', 'the file must be a mapping'],
  ...[
    'a/*.md, b/*.md',
    'a,b',
    'a/*.md b/*.md',
    'a/** b/**',
    'a.md b.md',
    'a/*.md;b/*.md',
    'a\\nb',
  ].map((globs) => [`specs: ["${globs}"]`, '`specs[0]` looks like several paths']),
  ["specs: ['^docs/.*md$']", 'looks like a regular expression'],
  ['base_branch: “main”', 'curly quotes'],
  ['mode: ‘advisory’', 'curly quotes'],
])('%s is refused', async (text, cause) => {
  const error = await fromYaml(text).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ConfigError);
  expect(error.message).toContain(`${YAML}: `);
  expect(error.message).toContain(cause);
});

test.each([
  [`${TABLE}\nbase_branch = “main”`, 'curly quotes'],
  ['[tool.adversarial-spec.compatibilty]\nmode = "advisory"', 'did you mean `compatibility`?'],
  ['[tool.adversarial-spec.compat]', 'did you mean `compatibility`?'],
  ['[tool.adversarial-spec]\nspecs = ["notes/"]', `\`specs\` belongs under \`${TABLE}`],
  [`${TABLE}\n[tool.adversarial-spec.doc_type_rules.prd]`, '`doc_type_rules` belongs under'],
  ...[
    'tool.adversarial_spec.compatibility',
    'tool.Adverserial-Spec.compatibility',
    'tools.adversarial-spec.compatibility',
    'adversarial-spec.compatibility',
    'tool.pre_gauntlet',
  ].map((name) => [`[${name}]`, `did you mean \`${TABLE}`]),
])('pyproject.toml with %j is refused', async (text, cause) => {
  await expect(load({ 'pyproject.toml': text })).rejects.toThrow(cause);
});

describe.each([
  [YAML, '# café\nschema_files:\n  - db/schema.sql\nmode: advisory\n'],
  ['pyproject.toml', `# café\n${TABLE}\nschema_files = ['db/schema.sql']\nmode = "advisory"\n`],
])('%s as editors save it', (path, text) => {
  test.each([
    ['CRLF', Buffer.from(text.replaceAll('\n', '\r\n'))],
    ['a byte-order mark', Buffer.from(`\uFEFF${text}`)],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['Windows-1252', Buffer.from(text, 'latin1')],
    ['non-breaking spaces', Buffer.from(text.replaceAll(' ', '\u00A0'))],
    ['backslashes', Buffer.from(text.replace('db/', '.\\db\\'))],
  ])('%s changes nothing', async (_name, bytes) => {
    expect(await load({ [path]: textOf(decode(bytes)) })).toMatchObject({
      schema_files: ['db/schema.sql'],
      mode: 'advisory',
    });
  });
});

test.each(['[', '- '])('nesting by %j is refused before it can end the process', async (mark) => {
  await expect(fromYaml(mark.repeat(50_000))).rejects.toThrow('too many brackets or levels');
});
