import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readPrisma } from '../../src/code/tables/prisma.js';
import { readSql } from '../../src/code/tables/sql.js';
import { checkFiles } from '../support/check.js';
import { PROPERTY } from '../support/property.js';

const sql = (text: string) => `\`\`\`sql\n${text}\n\`\`\``;

async function conflicts(schemas: Record<string, string>, text: string, sibling = '') {
  const { of } = await checkFiles({
    base: { ...schemas, 'specs/001-a/plan.md': sibling },
    branch: { 'specs/001-a/tasks.md': text },
    settings: { schema_files: Object.keys(schemas) },
  });
  return of('SCHEMA_CONFLICT')
    .map(({ title, subject }) => `${title.endsWith('exists') ? 'exists' : 'absent'} ${subject}`)
    .join(', ');
}

function cases(name: string, schemas: Record<string, string>, table: string[][]) {
  describe(name, () => {
    test.each(table)('%j gives %j', async (spec, expected) => {
      expect(await conflicts(schemas, spec)).toBe(expected);
    });
  });
}

const POSTGRES = {
  'db/schema.sql': `-- CREATE TABLE ghosts (id int);
CREATE TABLE public."users" (
  id serial PRIMARY KEY,
  email text NOT NULL DEFAULT 'a, b)', -- it's unique
  price numeric(10, 2),
  key varchar(20),
  CONSTRAINT one UNIQUE (email, price)
);
CREATE TABLE audit.events (id int);
CREATE TABLE copies AS SELECT * FROM users;`,
};

cases('PostgreSQL', POSTGRES, [
  [sql('CREATE TABLE users (id int, email text);'), 'exists users'],
  [sql('create table Users (...)'), 'exists Users'],
  [sql('ALTER TABLE ONLY public.users ADD COLUMN email text;'), 'exists users.email'],
  [sql('ALTER TABLE users ADD phone text, ADD key text'), 'exists users.key'],
  [sql('ALTER TABLE users ALTER COLUMN mail SET NOT NULL'), 'absent users.mail'],
  [
    sql('ALTER TABLE users DROP mail\nALTER TABLE carts ADD n int'),
    'absent users.mail, absent carts',
  ],
  [sql('ALTER TABLE users RENAME COLUMN price TO email;'), 'exists users.email'],
  [sql('ALTER TABLE ghosts ENABLE ROW LEVEL SECURITY;'), 'absent ghosts'],
  [sql('DROP TABLE users, audit.logs;'), 'absent audit.logs'],
  [sql('ALTER TABLE users ADD email text;\nALTER TABLE users DROP email;'), 'exists users.email'],
  ['Run `ALTER TABLE users ADD COLUMN email text`.', 'exists users.email'],
  [`Add this beside the existing table:\n${sql('CREATE TABLE users (id int)')}`, 'exists users'],
]);

test.each([
  sql('CREATE TABLE carts (id int);\nALTER TABLE carts DROP id;'),
  sql('CREATE TABLE events (id int);\nCREATE TABLE audit.users (id int);'),
  sql('CREATE TABLE IF NOT EXISTS users (id int);\nCREATE TEMP TABLE users (id int);'),
  sql('ALTER TABLE users ADD COLUMN IF NOT EXISTS email text, DROP COLUMN IF EXISTS mail;'),
  sql('DROP TABLE IF EXISTS carts, users;\nCREATE TABLE users (id int);'),
  sql('ALTER TABLE users DROP email;\nALTER TABLE users ADD email citext;'),
  sql('ALTER TABLE users RENAME TO old;\nCREATE TABLE users (id int);\nDROP TABLE old;'),
  sql('ALTER TABLE users ADD CONSTRAINT email UNIQUE (email), DROP CONSTRAINT one;'),
  sql('ALTER TABLE users RENAME CONSTRAINT one TO two;'),
  sql('ALTER TABLE auth.accounts ADD n int;\nALTER TABLE events ADD n int;'),
  sql('ALTER TABLE copies DROP email;'),
  sql('ALTER TABLE <name> ADD n int;\nALTER TABLE users ...;\nALTER TABLE t_{x} ADD n int;'),
  sql('DO $$ BEGIN IF true THEN ALTER TABLE users ADD email text; END IF; END $$;'),
  sql("-- ALTER TABLE users ADD email text;\nSELECT 'CREATE TABLE users (id int)';"),
  sql('-- Current schema\nCREATE TABLE users (id int);'),
  `**The existing table:**\n\n${sql('CREATE TABLE users (id int);')}`,
  `${sql('ALTER TABLE users ADD phone text;')}\n\n`.repeat(2),
  `Create the table \`carts\`, then:\n${sql('ALTER TABLE carts ADD n int;')}`,
  '- [x] Run `ALTER TABLE users ADD email text`',
  '- [x] `CREATE TABLE carts (id int)`\n- [ ] `ALTER TABLE carts ADD n int`',
  '```py\ndb.execute("CREATE TABLE users (id int)")\n```',
  'We create table users (see below).',
])('stays quiet on %j', async (spec) => {
  expect(await conflicts(POSTGRES, spec)).toBe('');
});

test('knows what a sibling creates', async () => {
  const spec = sql('ALTER TABLE carts ADD n int;');
  expect(await conflicts(POSTGRES, spec, sql('CREATE TABLE carts (id int);'))).toBe('');
  expect(await conflicts(POSTGRES, spec, '```prisma\nmodel Cart {\n@@map("carts")\n}\n```')).toBe(
    '',
  );
});

cases(
  'MySQL and SQLite',
  {
    'a.sql':
      "CREATE TABLE `users` (\r\n`id` int COMMENT 'it\\'s (an id',\r\n`name` text,\r\nKEY `by_name` (`name`)) ENGINE=InnoDB;",
    'b.sql': 'CREATE TABLE [notes] (id, body) STRICT;',
  },
  [
    [sql('ALTER TABLE `users` ADD (`age` int, `name` text);'), 'exists users.name'],
    [sql('ALTER TABLE users MODIFY nick text, CHANGE name name text;'), 'absent users.nick'],
    [sql('ALTER TABLE users ADD by_name text, ADD INDEX name (name), DROP KEY gone;'), ''],
    [sql('RENAME TABLE users TO notes;'), 'exists notes'],
    [sql('ALTER TABLE notes ADD body;'), 'exists notes.body'],
  ],
);

cases(
  'migrations',
  {
    'db/V10__rename.sql': 'ALTER TABLE users RENAME TO people; ALTER TABLE people DROP age;',
    'db/V2__start.sql': 'CREATE TABLE users (name text, age int); CREATE TABLE old (id int);',
    'db/V3__tidy.sql': '-- +goose Up\nDROP TABLE old;\n-- +goose Down\nCREATE TABLE old (id int);',
    'db/V4__undo.down.sql': 'ALTER TABLE users DROP name;',
    'db/V5__elsewhere.sql': 'ALTER TABLE legacy ADD note text;',
    'db/more.ts': "export const carts = table('carts');",
  },
  [
    [sql('CREATE TABLE old (id int); CREATE TABLE users (id int);'), ''],
    [sql('ALTER TABLE people ADD name text, ADD age int;'), 'exists people.name'],
    [sql('ALTER TABLE users ADD n int;'), 'absent users'],
    [sql('ALTER TABLE legacy DROP n; ALTER TABLE carts DROP n;'), ''],
  ],
);

cases(
  'Prisma',
  {
    'schema.prisma': `model User {
  id        Int    @id // @map("no")
  firstName String @default("http://a") @map("first_name")
  posts     Post[]
  @@map(name: "users")
}

model Post {
  author   User @relation(fields: [authorId], references: [id])
  authorId Int
}`,
  },
  [
    [sql('ALTER TABLE users ADD first_name text;'), 'exists users.first_name'],
    [sql('ALTER TABLE users DROP "firstName", DROP id;'), 'absent users.firstName'],
    [sql('ALTER TABLE "User" ADD n int;'), 'absent User'],
    [sql('ALTER TABLE "Post" ADD "authorId" int;'), 'exists Post.authorId'],
    [sql('ALTER TABLE users ADD posts int; ALTER TABLE "Post" ADD author text;'), ''],
  ],
);

cases('a schema in another language', { 'schema.ts': 'defineSchema({})' }, [
  [sql('ALTER TABLE users ADD n int;'), ''],
]);

describe('the readers', () => {
  test('find the columns of a table however it is quoted, spaced and commented', () => {
    const column = fc.record({
      quote: fc.constantFrom('', '"', '`'),
      gap: fc.constantFrom(' ', '\r\n\t', " -- it's, (\n", ' /* ); */ '),
      type: fc.constantFrom(
        'int',
        'numeric(1, 2)',
        "text DEFAULT '),;'",
        'int[] CHECK (a IN (1, 2))',
      ),
    });
    const property = fc.property(fc.array(column), (columns) => {
      const list = columns.map(
        ({ quote, gap, type }, n) => `${gap}${quote}c${n}${quote}${gap}${type}`,
      );
      const found = readSql(`CREATE TABLE t (${list.join()})`).map((edit) => edit.column);
      expect(found).toEqual([null, ...columns.map((_column, n) => `c${n}`)]);
    });
    fc.assert(property, PROPERTY);
  });

  test('give only names and lines that the text has, whatever it is', () => {
    const piece = fc.constantFrom(
      ...[
        'CREATE TABLE ',
        'ALTER TABLE ',
        'DROP ',
        'ADD ',
        'RENAME ',
        'TO ',
        'KEY ',
        'model a {\n',
      ],
      ...['a ', 'b ', '@@map("b")', ...'(),;\'"`[]}\n', '--', '/*', '$$', '...'],
    );
    const property = fc.property(fc.string({ unit: piece, maxLength: 40, size: 'max' }), (text) => {
      for (const { table, column, line } of [...readSql(text), ...readPrisma(text)]) {
        expect(text).toContain(column ?? table);
        expect(text.split('\n')[line - 1]).toBeDefined();
      }
    });
    fc.assert(property, PROPERTY);
  });
});
