import { describe, expect, test } from '@jest/globals';
import { runCli } from '../support/cli.js';
import { createRepo } from '../support/repo.js';

const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=384' };
const FAULT = 'Modify `src/gone.ts`.\n';

async function checkFiles(files, base = {}) {
  const repo = createRepo({ 'src/auth.ts': '', ...base }).branch('work');
  repo.commit(files);
  return runCli(repo.dir, [], SMALL_HEAP);
}

describe('a spec of each format, as editors save it', () => {
  const TEXT =
    '# Café\n\n- [x] Delete `src/done.ts`\n- [ ] Modify `src/gone.ts`, “as agreed”\n- [ ] Update src/auth.ts\n';
  const SAVED = [
    Buffer.from(TEXT),
    Buffer.from(`\uFEFF${TEXT.replaceAll('\n', '\r\n')}`),
    Buffer.from(`\uFEFF${TEXT}`, 'utf16le'),
    Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16(),
    Buffer.from(TEXT.replace('“', '\x93').replace('”', '\x94'), 'latin1'),
    Buffer.from(
      TEXT.replaceAll('src/', 'src\\').replace('[x]', '[X]').replace('Modify ', 'Modify\u00A0'),
    ),
  ];
  const FORMATS = [
    'specs/00#-a/tasks.md',
    'openspec/changes/a#/tasks.md',
    '.kiro/specs/a#/tasks.md',
    '.planning/phases/0#-a/0#-01-PLAN.md',
    '.planning/debug/a#.md',
    'docs/plans/-my plan é #.MD',
    'docs/stories/#.1.a.md',
    'docs/adr/#.md',
  ];

  test('gives the clean result', async () => {
    const specs = FORMATS.flatMap((path) =>
      SAVED.map((bytes, n) => [path.replaceAll('#', `${n}`), bytes]),
    );
    const { report } = await checkFiles(Object.fromEntries(specs));
    const blockers = report.concerns.filter(({ severity }) => severity === 'BLOCKER');
    expect(
      blockers
        .map(({ location, subject }) => `${location.path}:${location.line} ${subject}`)
        .sort(),
    ).toEqual(specs.map(([path]) => `${path}:4 src/gone.ts`).sort());
  });
});

test('hostile shapes fit a small heap, and hide no fault', async () => {
  const shapes = [
    'a/'.repeat(500_000),
    `src/${'{a,b}'.repeat(40)}.ts`,
    '>'.repeat(50_000),
    'token='.repeat(150_000),
    '://:'.repeat(200_000),
    'eyJa1B.'.repeat(100_000),
  ];
  const specs = shapes.map((shape, n) => [`docs/specs/${n}.md`, `${shape}\n\n${FAULT}`]);
  const { code, report } = await checkFiles(Object.fromEntries(specs));
  expect(code).toBe(2);
  expect(report.concerns.filter(({ subject }) => subject === 'src/gone.ts')).toHaveLength(
    shapes.length,
  );
});

test('a build may print more than the heap holds', async () => {
  const { report } = await checkFiles(
    { 'docs/specs/a.md': 'See `src/auth.ts`.' },
    {
      '.github/pre-gauntlet.yml': 'build_command: [sh, build.sh]',
      'build.sh': "echo 'error: early'; head -c 500000000 /dev/zero | tr '\\0' x; exit 1",
    },
  );
  expect(report.system_state).toMatchObject({
    build_status: 'FAIL',
    build_output_excerpt: expect.stringMatching(/^error: early/),
  });
});
