import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { renderSarif } from '../../src/report/sarif.js';
import { reportSchema } from '../../src/report/schema.js';
import { RULES } from '../../src/rules/index.js';
import { runCli } from '../support/cli.js';
import { createRepo, temporaryFolder } from '../support/repo.js';

const json = (path) => JSON.parse(readFileSync(path, 'utf8'));
const fitsReportSchema = new Ajv().compile(json('schemas/report.schema.json'));
// The schema is of draft 4; without the two keys that say so, it reads the same in draft 7.
const sarifSchema = json('node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
delete sarifSchema.$schema;
delete sarifSchema.id;
const isSarif = new Ajv({ validateFormats: false, unicodeRegExp: false, strict: false }).compile(
  sarifSchema,
);

let repo;
beforeAll(() => {
  repo = createRepo({ 'src/a.ts': '' }).branch('work');
  repo.commit({ 'docs/specs/my [spec].md': 'Modify `src/gone.ts`.\n' });
});

test('a report fits the published schema, after an error too', async () => {
  for (const args of [[], ['--base', 'nowhere']]) {
    expect(fitsReportSchema((await runCli(repo.dir, args)).report)).toBe(true);
  }
});

test('a stored report of version 1 opens whole', () => {
  const stored = json('__tests__/fixtures/report-v1.json');
  expect(reportSchema.parse(stored)).toMatchObject(stored);
  expect(fitsReportSchema(stored)).toBe(true);
});

test('SARIF is valid, and places each result', async () => {
  const sarif = JSON.parse((await runCli(repo.dir, ['--format', 'sarif'])).stdout);
  expect(isSarif(sarif)).toBe(true);
  expect(isSarif({ ...sarif, runs: [{}] })).toBe(false);
  expect(sarif.runs[0].results[0]).toMatchObject({
    ruleId: 'FILE_MISSING',
    level: 'error',
    locations: [
      { physicalLocation: { artifactLocation: { uri: 'docs/specs/my%20%5Bspec%5D.md' } } },
    ],
  });
});

test('SARIF has what code scanning reads, and no concern that is settled', async () => {
  const { report } = await runCli(repo.dir);
  const [{ id }] = report.concerns;
  const runOf = (status, resolution) => {
    const alignment_issues = [{ concern_id: id, status, resolution }];
    const sarif = renderSarif({ ...report, alignment_issues }, { rules: RULES, version: '1' });
    return JSON.parse(sarif).runs[0];
  };
  const { tool, results } = runOf('UNRESOLVED', null);
  expect(tool.driver.rules.filter((rule) => !rule.fullDescription?.text)).toEqual([]);
  expect(results[0].partialFingerprints.primaryLocationLineHash).toBe(id);
  expect(runOf('UNRESOLVED', 'FIX_CODE').results).toEqual(results);
  expect(runOf('OVERRIDDEN', 'IGNORE').results).toEqual(results.slice(1));
});

test('SARIF of an error is no clean run', async () => {
  const sarif = JSON.parse((await runCli(temporaryFolder(), ['--format', 'sarif'])).stdout);
  expect(isSarif(sarif)).toBe(true);
  expect(sarif.runs[0].invocations[0].executionSuccessful).toBe(false);
});

test('explain, --help and --version work outside a repository', async () => {
  const print = async (...args) => (await runCli(temporaryFolder(), args)).stdout;
  expect(await print('explain', 'file-missing')).toMatch(/^## FILE_MISSING\n[^]*Wrong:[^]*Right:/);
  expect(await print('explain')).toMatch(/^GIT_STALE +WARN/m);
  expect(await print('--help')).toContain('Examples:');
  expect(await print('--version')).toBe(`${json('package.json').version}\n`);
});
