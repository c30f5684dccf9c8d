import { createHash } from 'node:crypto';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { createRunner } from '../../src/integrations/process.js';
import { check, checkRepo } from '../support/check.js';
import { createRepo, temporaryFolder } from '../support/repo.js';

const BUILD = 'BASELINE_BUILD_FAILURE';
const SPEC = 'docs/specs/a.md';
const branch = { [SPEC]: 'Modify `web/app.ts`.\n' };
const base = { 'web/app.ts': '', 'api/app.go': '', 'fail.sh': 'echo "error: $1"; exit 1' };

function checkRunning(settings, files = branch, start = base) {
  const repo = createRepo(start).branch('work');
  repo.commit(files);
  const runner = createRunner({ root: repo.dir, env: process.env });
  return checkRepo(repo, { settings, request: { runner } });
}

describe('commands', () => {
  test("a broken build is one blocker for any number of specs, and is base's fault", async () => {
    const { of } = await checkRunning(
      { build_command: ['sh', 'fail.sh', 'no such type'] },
      { ...branch, 'docs/specs/b.md': 'More.' },
    );
    expect(of(BUILD)).toMatchObject([
      {
        severity: 'BLOCKER',
        subject: 'sh fail.sh no such type',
        title: 'The build is already broken on main',
        evidence_refs: [{ type: 'COMMAND_OUTPUT', excerpt: 'error: no such type' }],
      },
    ]);
  });

  test.each([
    ['a passing build', { build_command: ['true'] }, []],
    ['a missing program', { build_command: ['no-such-program'] }, ['BLOCKER no-such-program']],
    [
      'a failed set-up',
      { setup_command: ['false'], build_command: ['sh', 'fail.sh'] },
      ['BLOCKER false'],
    ],
    ['a set-up with nothing to follow', { setup_command: ['false'] }, []],
    [
      'a type that needs no build',
      { build_command: ['false'], doc_type_rules: { tech: { require_build: false } } },
      [],
    ],
    ["another team's project", { projects: [{ root: 'api', build_command: ['false'] }] }, []],
    [
      'a project whose file is named',
      { projects: [{ root: 'web/', build_command: ['ls', 'app.go'] }] },
      ['BLOCKER ls app.go'],
    ],
    [
      'a project, in its own root',
      { projects: [{ root: 'web', build_command: ['ls', 'app.ts'] }] },
      [],
    ],
    [
      'the project that holds the spec',
      { projects: [{ root: 'docs', build_command: ['false'] }] },
      ['BLOCKER false'],
    ],
  ])('%s', async (_name, settings, expected) => {
    expect((await checkRunning(settings)).raised(BUILD)).toEqual(expected);
  });

  test('nothing runs without a spec, and ticking a box is only warned', async () => {
    const settings = { build_command: ['false'] };
    expect((await checkRunning(settings, { 'a.ts': '' })).concerns).toEqual([]);
    const ticked = await checkRunning(
      settings,
      { [SPEC]: '- [x] Think' },
      { ...base, [SPEC]: '- [ ] Think' },
    );
    expect(ticked.raised(BUILD)).toEqual(['WARN false']);
  });

  test('the id ignores times and temporary paths, but not the error', async () => {
    const idFor = async (line) => {
      const start = { ...base, 'build.sh': `echo "${line}"; exit 1` };
      return (await checkRunning({ build_command: ['sh', 'build.sh'] }, branch, start)).of(BUILD)[0]
        .id;
    };
    const id = await idFor('2026-01-02T10:00:00Z error in $PWD/a.ts (/tmp/x1/log) after 1.2s');
    expect(await idFor('2026-03-04T11:30:09Z error in $PWD/a.ts (/tmp/y2/log) after 35ms')).toBe(
      id,
    );
    expect(
      await idFor('2026-01-02T10:00:00Z error in $PWD/b.ts (/tmp/x1/log) after 1.2s'),
    ).not.toBe(id);
  });

  test('a validation fails on its exit code or on a pattern, unless its type turns it off', async () => {
    const validation_commands = [
      { name: 'exits', command: ['false'] },
      {
        name: 'prints',
        command: ['echo', 'Extra field'],
        error_patterns: ['(?i)extra'],
        environment: 'staging',
      },
      { name: 'passes', command: ['echo', 'fine'], error_patterns: ['extra'] },
    ];
    const { raised, of } = await checkRunning({ validation_commands });
    expect(raised('VALIDATION_FAILURE')).toEqual(['BLOCKER exits', 'BLOCKER prints']);
    expect(of('VALIDATION_FAILURE')[1].title).toContain('staging');
    const off = { validation_commands, doc_type_rules: { tech: { require_validation: false } } };
    expect((await checkRunning(off)).raised('VALIDATION_FAILURE')).toEqual([]);
  });

  test('what did not run is said', async () => {
    expect((await check({ base, branch })).raised('NOT_CHECKED')).toEqual(['INFO build']);
    const unrun = await check({ base, branch, settings: { build_command: ['make'] } });
    expect(unrun.raised('NOT_CHECKED')).toEqual(['INFO make']);
  });
});

describe('schemas and trees', () => {
  const schema = '-- one\n-- two\n';
  const withSchema = { ...base, 'db/schema.sql': schema };

  test('a snapshot is cut to size and keeps the hash of the whole', async () => {
    const settings = { schema_files: ['db/'], file_max_bytes: 10 };
    const { change } = await check({ base: withSchema, branch, settings });
    const sha256 = createHash('sha256').update(schema).digest('hex');
    expect(change.baseline.schemas).toEqual([
      { path: 'db/schema.sql', sha256, text: '-- one\n', truncated: true },
    ]);
  });

  test('an absent entry blocks, unless the branch adds it', async () => {
    const settings = { schema_files: ['db/schema.sql'] };
    expect((await check({ base, branch, settings })).raised('SCHEMA_MISSING')).toEqual([
      'BLOCKER db/schema.sql',
    ]);
    const added = await check({ base, branch: { ...branch, 'db/schema.sql': schema }, settings });
    expect(added.raised('SCHEMA_MISSING')).toEqual([]);
  });

  test('a debug spec gets the snapshots only when it names a schema file', async () => {
    const settings = { schema_files: ['db/schema.sql'] };
    const snapshots = async (text) =>
      (await check({ base: withSchema, branch: { 'docs/debug/a.md': text }, settings })).change
        .baseline.schemas;
    expect(await snapshots('See `web/app.ts`.')).toEqual([]);
    expect(await snapshots('See `db/schema.sql`.')).toHaveLength(1);
  });

  test('a link is followed inside the repository, never out of it or to credentials', async () => {
    const repo = createRepo({ ...withSchema, '.env': 'A=1' });
    const targets = { 'in.sql': 'db/schema.sql', 'out.sql': temporaryFolder(), 'env.sql': '.env' };
    for (const [link, target] of Object.entries(targets)) symlinkSync(target, join(repo.dir, link));
    repo.commit({});
    repo.branch('work').commit(branch);
    const { change, raised } = await checkRepo(repo, {
      settings: { schema_files: Object.keys(targets) },
    });
    expect(change.baseline.schemas).toMatchObject([{ path: 'in.sql', text: schema }]);
    expect(raised('NOT_CHECKED')).toEqual(expect.arrayContaining(['INFO out.sql', 'INFO env.sql']));
  });

  test.each([
    [{}, 'app.ts\nui/\n  deep/\n    a.ts', false],
    [{ tree_max_depth: 1 }, 'app.ts\nui/', true],
    [{ tree_max_entries: 3 }, 'app.ts\nui/\n  deep/', true],
  ])('a tree with %j', async (limits, tree, truncated) => {
    const settings = { critical_paths: ['web/'], ...limits };
    const { change } = await check({ base: { ...base, 'web/ui/deep/a.ts': '' }, branch, settings });
    expect(change.baseline.trees).toEqual([{ path: 'web/', tree, truncated }]);
  });
});
