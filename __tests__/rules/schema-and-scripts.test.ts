import { expect, test } from '@jest/globals';
import { checkFiles } from '../support/check.js';

const SPEC = 'docs/specs/cart.md';
const base = {
  'db/schema.sql': 'CREATE TABLE users (\n  id int,\n  email text\n);\n',
  'package.json': '{ "scripts": { "build": "tsc", "test:unit": "jest" } }',
};
const settings = { schema_files: ['db/schema.sql'] };

test('SCHEMA_CONFLICT quotes both sides, on the line of the statement', async () => {
  const spec = '# Cart\n\n```sql\nALTER TABLE users\n  ADD email text,\n  DROP emial;\n```\n';
  const { of } = await checkFiles({ base, branch: { [SPEC]: spec }, settings });
  expect(of('SCHEMA_CONFLICT')).toMatchObject([
    {
      severity: 'WARN',
      subject: 'users.email',
      location: { path: SPEC, line: 5 },
      evidence_refs: [{ excerpt: 'ADD email text,' }, { source: 'db/schema.sql:3' }],
    },
    { subject: 'users.emial', location: { line: 6 }, suggestion: 'email' },
  ]);
});

test('a schema file in another language is said not to be compared with SQL', async () => {
  const notes = async (spec) => {
    const { raised } = await checkFiles({
      base: { 'db/schema.rb': 'create_table "users"\n' },
      branch: { [SPEC]: spec },
      settings: { schema_files: ['db/schema.rb'] },
    });
    return raised('NOT_CHECKED').filter((note) => note.includes('db/schema.rb'));
  };
  expect(await notes('Run `ALTER TABLE users ADD email text`.')).toHaveLength(1);
  expect(await notes('Modify `db/schema.rb`.')).toEqual([]);
});

test('SCRIPT_MISSING suggests the near spelling', async () => {
  const { of } = await checkFiles({
    base,
    branch: { [SPEC]: '# Cart\n\nRun `npm run test:unti`.\n' },
  });
  expect(of('SCRIPT_MISSING')).toMatchObject([
    { severity: 'WARN', subject: 'test:unti', location: { line: 3 }, suggestion: 'test:unit' },
  ]);
});

test('neither minds what the branch itself brings along', async () => {
  const branch = {
    [SPEC]: 'Run `CREATE TABLE carts (id int)` with `npm run seed`.\n',
    'db/schema.sql': `${base['db/schema.sql']}CREATE TABLE carts (id int);\n`,
    'package.json': '{ "scripts": { "seed": "node seed.js" } }',
  };
  const { raised } = await checkFiles({ base, branch, settings });
  expect([...raised('SCHEMA_CONFLICT'), ...raised('SCRIPT_MISSING')]).toEqual([]);
});

test('SCHEMA_CONFLICT leaves the old lines of an edited spec alone', async () => {
  const old = 'Run `CREATE TABLE users (id int)`.\n';
  const branch = { [SPEC]: `${old}\nThen \`ALTER TABLE users ADD id int\`.\n` };
  const { raised } = await checkFiles({ base: { ...base, [SPEC]: old }, branch, settings });
  expect(raised('SCHEMA_CONFLICT')).toEqual(['WARN users.id']);
});

test('a script that base adds counts, though the branch edits the manifest too', async () => {
  const manifest = (version, scripts) => ({
    'package.json': JSON.stringify({ version, name: 'shop', scripts }, null, 2),
  });
  const { raised } = await checkFiles({
    base: manifest('1.0.0', { test: 'jest' }),
    branch: {
      ...manifest('1.1.0', { test: 'jest' }),
      [SPEC]: 'Run `npm run lint`, `npm run tset`.',
    },
    later: manifest('1.0.0', { test: 'jest', lint: 'eslint' }),
  });
  expect(raised('SCRIPT_MISSING')).toEqual(['WARN tset']);
});
