import { describe, expect, test } from '@jest/globals';
import { checkFiles } from '../support/check.js';

const PLAN = 'docs/plans/codes.md';
const base = {
  '.gitignore': 'generated/\n',
  'package.json': '{ "name": "shop", "devDependencies": { "jest": "30" } }',
  'packages/web/package.json': '{ "name": "@shop/web" }',
  'packages/web/src/auth.test.ts': '',
  'pyproject.toml': '[project]\ndependencies = ["pytest"]\n',
  'tests/test_seed.py': '',
  'go.mod': 'module example.com/shop\n',
  'internal/store/store.go': '',
  'crates/cli/Cargo.toml': '[package]\nname = "shop-cli"\n[[bench]]\nname = "speed"\n',
  'crates/cli/src/main.rs': '',
  'crates/cli/tests/login.rs': '',
  'crates/core/Cargo.toml': '[package]\nname = "shop-core"\n',
  'crates/core/src/lib.rs': '',
};

async function found(rule, command, prose = '') {
  const branch = { [PLAN]: `${prose}\n\nVerify:\n\n\`\`\`bash\n${command}\n\`\`\`\n` };
  const { of } = await checkFiles({ base, branch });
  return of(rule).map(({ subject, suggestion }) => [subject, suggestion]);
}

describe('COMMAND_CANNOT_RUN', () => {
  test.each([
    ['cd packages/wep && npx jest src/gone.test.ts', 'packages/wep', 'packages/web'],
    ['npx jest src/auht.test.ts', 'src/auht.test.ts', 'src/auth.test.ts'],
    [
      'uv run python -m pytest -v tests/unit/test_seed.py::test_a',
      'tests/unit/test_seed.py',
      'tests/test_seed.py',
    ],
    ['node scripts/seed.js', 'scripts/seed.js', null],
    ['npm run lint --workspace @shop/wep', '@shop/wep', '@shop/web'],
    ['pnpm --filter api exec jest', 'api', null],
    ['yarn workspace @shop/api test', '@shop/api', null],
    ['go test ./pkg/store/...', './pkg/store', './internal/store'],
    ['cargo test -p cli', 'cli', 'shop-cli'],
    ['cargo test -p shop-cli --lib', '--lib', '--bins'],
    ['cargo test --test logni', 'logni', 'login'],
  ])('%s', async (command, subject, suggestion) => {
    expect(await found('COMMAND_CANNOT_RUN', command)).toEqual([[subject, suggestion]]);
  });

  test.each([
    ['cd web && npx jest src/auth.test.ts', ''],
    ['npx jest th.test.ts', ''],
    ['npx jest --config jest.test.config.js', ''],
    ['cd ~/other && npx jest src/gone.test.ts', ''],
    ['cd generated && node dist/a.js', ''],
    ['cd path/to/shop', ''],
    ['mkdir -p scratch && cd scratch', ''],
    ['pnpm --filter web test && npm test -w packages/web', ''],
    ['go build -o ./bin/shop ./internal/store ./...', ''],
    ['cargo test -p shop-core --lib && cargo bench --bench speed && cargo run --bin shop-cli', ''],
    ['cargo tree -p serde', ''],
    ['npx jest src/otp.test.ts', 'Create `packages/web/src/otp.test.ts`.'],
    ['go test ./internal/otp', 'Create `internal/otp/otp.go`.'],
    ['cargo test -p shop-cli --lib', 'Create `crates/cli/src/lib.rs`.'],
    ['cargo test --test otp', 'Create `crates/cli/tests/otp.rs`.'],
    ['cargo test -p shop-otp', 'Create `crates/otp/Cargo.toml`.'],
    ['pnpm --filter @shop/codes test', 'Create `packages/otp/package.json`.'],
    ['cd admin', 'Scaffold the project with Vite.'],
    ['cd admin', 'Status: done'],
  ])('%s can run', async (command, prose) => {
    expect(await found('COMMAND_CANNOT_RUN', command, prose)).toEqual([]);
  });
});

describe('TOOL_UNDECLARED', () => {
  test.each([
    ['npx vitest run', '', 'vitest', 'jest'],
    ['uv run mypy .', '', 'mypy', null],
    ['git status', '```json\n"seed": "tsx seed.ts",\n```', 'tsx', null],
  ])('%s %s', async (command, prose, tool, suggestion) => {
    expect(await found('TOOL_UNDECLARED', command, prose)).toEqual([[tool, suggestion]]);
  });

  test.each([
    ['npx jest && uv run pytest -q', ''],
    ['npx tsx seed.ts && mypy .', ''],
    ['npm install -D vitest && npx vitest run', ''],
    ['npx vitest run', 'Install Vitest first.'],
    ['npx vitest run', '```json\n"vitest": "^3.0.0"\n```'],
    ['npx vitest run', 'Create `packages/otp/package.json`.'],
  ])('%s is declared or installed: %s', async (command, prose) => {
    expect(await found('TOOL_UNDECLARED', command, prose)).toEqual([]);
  });
});

test("a `cd` into the clone, by the project's name, is no missing folder", async () => {
  expect(await found('COMMAND_CANNOT_RUN', 'cd shop')).toEqual([]);
  expect(await found('COMMAND_CANNOT_RUN', 'cd till')).toEqual([['till', null]]);
});
