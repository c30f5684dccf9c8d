import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from '@jest/globals';
import { reportSchema } from '../../src/report/schema.js';
import { PERMISSIONS } from '../support/github/runner.js';
import { temporaryFolder } from '../support/repo.js';
import { scenario } from '../support/scenario.js';
import {
  BAD_SPEC,
  cart,
  GOOD_SPEC,
  IGNORE,
  SETTINGS,
  SPEC,
  specOf,
  startBlocked,
  startShop,
} from '../support/shop.js';

const BUILD = { build_command: ['sh', 'build.sh'] };
const BROKEN = { 'build.sh': 'echo "error: cart does not compile"; exit 1\n' };
const WORKING = { 'build.sh': 'true\n' };

describe('a spec pull request', () => {
  scenario(
    'is blocked on the line that names a file which base changed, until it is edited',
    async () => {
      const { github, pull, run } = await startBlocked();
      expect(pull.status).toMatchObject({ state: 'failure' });
      expect(pull.labels).toEqual(['adversary:pending']);
      expect(pull.botComment?.body).toMatch(/Raise the tax rate[^]*\+export const TAX_RATE = 2/);

      const [{ name, conclusion, output }] = pull.checkRuns;
      expect([name, conclusion]).toEqual(['Pre-Gauntlet report', 'failure']);
      const [blocker] = JSON.parse(output.text ?? '');
      expect(blocker).toMatchObject({ rule: 'GIT_AFFECTED_FILES_CHANGED', status: 'UNRESOLVED' });
      expect(output.annotations[0]).toMatchObject({
        ...{ path: SPEC, start_line: 3, annotation_level: 'failure' },
        title: expect.stringContaining(blocker.id),
      });

      expect(run).toMatchObject({ code: 0, outputs: { status: 'NEEDS_ALIGNMENT', blockers: '1' } });
      expect(run.summary).toContain(blocker.id);
      reportSchema.parse(JSON.parse(readFileSync(run.outputs['report-path'], 'utf8')));
      expect(readFileSync(run.outputs['context-path'], 'utf8')).toContain('SYSTEM CONTEXT');
      expect(readdirSync(run.temp)).toEqual([]);

      const again = await pull.check();
      expect(again.writes.map(({ body }) => body)).toMatchObject([
        { state: 'pending' },
        { state: 'failure' },
      ]);

      await github.run(pull.rewrite((repo) => repo.git('rebase', 'main')));
      expect(pull.status?.state).toBe('failure');
      await github.run(pull.push({ [SPEC]: specOf('Modify `src/cart.ts`, keeping the new rate') }));
      expect(pull.status?.state).toBe('success');
      expect(pull.labels).toEqual(['adversary:pass']);
      expect(pull.comments).toHaveLength(1);
      expect(pull.botComment?.body).toContain('Passed');
    },
  );

  scenario('is reported and not held in advisory mode', async () => {
    const { pull } = await startBlocked({ mode: 'advisory' });
    expect(pull.status).toMatchObject({
      state: 'success',
      description: expect.stringMatching(/1 blocker/),
    });
    expect(pull.checkRuns).toMatchObject([{ conclusion: 'neutral' }]);
    expect(pull.labels).toEqual([]);
  });

  scenario('fits 260 blockers into a comment, and costs the fetches of 20', async () => {
    const github = await startShop();
    const paths = (count: number) => Array.from({ length: count }, (_, n) => `src/m/f${n}.ts`);
    const version = (mark: string) =>
      Object.fromEntries(paths(260).map((path) => [path, `log('${path} ${mark.repeat(900)}');\n`]));
    github.push(version('a'));
    const [few, many] = [20, 260].map((count) =>
      github.open({ [SPEC]: specOf(...paths(count).map((path) => `Modify \`${path}\``)) }),
    );
    github.push(version('b'));
    expect((await many.check()).fetches).toBe((await few.check()).fetches);
    expect(many.status?.description).toMatch(/^201 blockers/);
    expect(many.checkRuns[0].output.annotations.length).toBeGreaterThan(200);
    expect(JSON.parse(many.checkRuns[0].output.text ?? '').length).toBeGreaterThan(100);
    await many.say('writer', `${IGNORE} ${'because '.repeat(100)}`);
    expect(many.status?.state).toBe('success');
  });

  scenario('lists related files in the summary, at the same fetches for 2 or 200', async () => {
    const fetches = [];
    for (const count of [2, 200]) {
      const github = await startShop();
      const users = Array.from({ length: count }, (_, n) => [`src/u${n}.ts`, `sumCart(${n});\n`]);
      github.push({ 'src/sum.ts': 'export function sumCart() {}\n', ...Object.fromEntries(users) });
      const pull = github.open({ [SPEC]: specOf('Modify `src/sum.ts`: `sumCart` rounds') });
      fetches.push((await pull.check()).fetches);
      expect(pull.checkRuns[0].output.summary).toContain('`src/u0.ts` uses `sumCart`');
      expect(pull.comments).toEqual([]);
    }
    expect(fetches[1]).toBe(fetches[0]);
  });

  scenario('links the open pull request that plans to change the same file', async () => {
    const github = await startShop({ severity: { OPEN_PR_OVERLAP: 'WARN' } });
    github.open({ 'docs/specs/coupons.md': specOf('Modify `src/cart.ts` for coupons') });
    const pull = github.open(GOOD_SPEC);
    const { requests } = await pull.check();
    expect(pull.botComment?.body).toContain(`[#1](${github.state.url}/acme/shop/pull/1)`);
    expect(requests.filter(({ operation }) => operation === 'pulls/list')).toHaveLength(1);
  });
});

describe('a pull request without a spec', () => {
  scenario('gets its status without a fetch', async () => {
    const github = await startShop();
    const pull = github.open(cart(2));
    const run = await pull.check();
    expect(pull.status).toMatchObject({ state: 'success', description: 'No spec to check' });
    expect(run.fetches).toBe(0);
    expect(run.requests.length).toBeLessThanOrEqual(15);
    expect(run.writes).toHaveLength(1);
  });

  scenario(
    'is not told that it is behind, but that it deletes a file which a spec needs',
    async () => {
      const github = await startShop({}, GOOD_SPEC);
      const [harmless, harmful] = ['src/stock.ts', 'src/cart.ts'].map((path) =>
        github.open({ [path]: null }),
      );
      github.push({ 'NEWS.md': 'One\n' });
      await Promise.all([harmless.check(), harmful.check()]);
      expect([harmless.status?.state, harmless.comments, harmless.checkRuns]).toEqual([
        'success',
        [],
        [],
      ]);
      expect([harmful.status?.state, harmful.labels]).toEqual(['success', []]);
      expect(harmful.botComment?.body).toContain('SPEC_INVALIDATED');
    },
  );

  scenario('but with a PRD is reported as not checked', async () => {
    const github = await startShop({ specs: ['*.md'], doc_types: { prd: ['*.md'] } });
    const pull = github.open({ 'idea.md': specOf() });
    await pull.check();
    expect(pull.status).toMatchObject({
      state: 'success',
      description: expect.stringMatching(/^Not checked/),
    });
    expect([pull.labels, pull.comments]).toEqual([[], []]);
  });

  scenario('is checked against the spec that its description names', async () => {
    const github = await startShop({ severity: { SPEC_OUTDATED: 'WARN' } }, GOOD_SPEC);
    github.push(cart(2));
    const pull = github.open({ 'src/new.ts': 'export {};\n' }, { body: `Spec: ${SPEC}` });
    await pull.check();
    expect(pull.botComment?.body).toContain('SPEC_OUTDATED');
  });
});

describe('settings', () => {
  scenario("are base's, so a branch cannot switch its check off", async () => {
    const github = await startShop();
    const pull = github.open({ ...BAD_SPEC, [SETTINGS]: 'enabled: false\n' });
    await pull.check();
    expect(pull.status?.state).toBe('failure');

    await github.run(github.push({ [SETTINGS]: 'enabled: false\n' }));
    expect(pull.status).toMatchObject({
      state: 'success',
      description: expect.stringMatching(/disabled/),
    });
    expect(pull.labels).toEqual([]);
  });

  scenario('that are invalid fail every pull request but the one that repairs them', async () => {
    const github = await startShop({ bulid_command: ['true'] });
    const pull = github.open(cart(2), { labels: ['adversary:pass'] });
    expect(await pull.check()).toMatchObject({ code: 1, outputs: { status: 'CONFIG_ERROR' } });
    expect(pull.status).toMatchObject({
      state: 'error',
      description: expect.stringMatching(/bulid_command/),
    });
    expect(pull.labels).toEqual([]);

    await github.run(pull.push({ [SETTINGS]: 'mode: enforce\n' }));
    expect(pull.status?.state).toBe('success');
  });

  scenario('that name a missing base branch end in an error', async () => {
    const { pull, run } = await startBlocked({ base_branch: 'trunk' });
    expect(run).toMatchObject({ code: 1, outputs: { status: 'INFRA_ERROR' } });
    expect(pull.status).toMatchObject({
      state: 'error',
      description: expect.stringMatching(/trunk/),
    });
  });
});

describe("base's build", () => {
  scenario(
    'blocks until a pull request repairs it without a conflict, and later events carry that',
    async () => {
      const hook = 'mkdir "$HOME/hooks"; ln -s /bin/false "$HOME/hooks/commit-msg"\n';
      const github = await startShop(
        { ...BUILD, setup_command: ['sh', 'hooks.sh'] },
        { ...WORKING, 'hooks.sh': `${hook}git config core.hooksPath "$HOME/hooks"\n` },
      );
      const pull = github.open({ ...GOOD_SPEC, 'build.sh': 'echo mine\n' });
      github.push(BROKEN);
      await pull.check();
      expect(pull.status?.state).toBe('failure');
      expect(pull.botComment?.body).toContain('cart does not compile');

      pull.mergeBase('--strategy-option=theirs');
      await github.run(pull.push({ 'build.sh': 'echo mended\n' }));
      expect(pull.status?.state).toBe('success');
      const { outputs } = await pull.say('author', '/align check');
      expect(
        JSON.parse(readFileSync(outputs['report-path'], 'utf8')).alignment_issues,
      ).toMatchObject([{ status: 'RESOLVED', resolution: 'FIX_CODE' }]);
    },
  );

  scenario("never runs a fork's code, whatever the event", async () => {
    const mark = join(temporaryFolder(), 'ran');
    const github = await startShop(BUILD, BROKEN);
    const pull = github.open({ ...GOOD_SPEC, 'build.sh': `touch ${mark}\n` }, { fork: true });
    const own = await github.run(pull.event());
    expect(own.code).toBe(0);
    expect(own.log).toMatch(/::notice::.*pre-gauntlet-fork\.yml/);
    expect(own.summary).toContain('cart does not compile');
    expect(pull.status).toBeUndefined();

    await github.run(pull.forkSignal());
    await github.run(pull.targetEvent());
    expect(pull.status?.state).toBe('failure');
    expect(existsSync(mark)).toBe(false);

    pull.close();
    await github.run(pull.forkSignal());
    expect(pull.labels).toEqual([]);
  });

  scenario('sees no token, and its output stays text', async () => {
    const script = [
      'env; cat "$(git rev-parse --git-common-dir)/config"',
      'echo "error: $DEPLOY_PASSWORD"',
      "printf '::error::forged\\n```\\n@acme/everyone <!-- pre-gauntlet -->\\n'; exit 1",
    ].join('\n');
    const dump = join(temporaryFolder(), 'dump');
    const github = await startShop(BUILD, { 'build.sh': `(${script}) | tee ${dump}; exit 1` });
    const pull = github.open(GOOD_SPEC);
    const run = await pull.check({
      env: { DEPLOY_PASSWORD: 'plain-words-here' },
      inputs: { 'model-api-key': 'key-of-the-model' },
    });
    const seen = readFileSync(dump, 'utf8');
    for (const secret of [run.token, 'key-of-the-model', 'extraheader', 'GITHUB_OUTPUT']) {
      expect(seen).not.toContain(secret);
    }
    expect(JSON.stringify([run.writes, run.summary, run.log])).not.toContain('plain-words-here');
    expect(run.log).not.toContain('::error::');
    expect(pull.botComment?.body.split('<!-- pre-gauntlet -->')).toHaveLength(2);
  });
});

scenario('a failed repro holds through a comment, which cannot run it', async () => {
  const count = join(temporaryFolder(), 'count');
  const github = await startShop(
    { repro_prefixes: [['sh']] },
    { 'repro.sh': `echo ran >> ${count}\n` },
  );
  const text = '---\ndoc_type: debug\nrepro: [sh, repro.sh]\nsymptom: total is NaN\n---\n# Bug\n';
  const pull = github.open({ [SPEC]: text });
  await pull.check();
  await pull.say('author', '/align fix');
  expect(pull.status?.state).toBe('failure');
  expect(readFileSync(count, 'utf8')).toBe('ran\n');
});

describe('a failing API', () => {
  scenario(
    'is asked again for a read or done without, and never for a create that took effect',
    async () => {
      const github = await startShop();
      const pull = github.open(BAD_SPEC);
      const { traffic } = github;
      traffic.fail('pulls/get', { status: 502 });
      traffic.fail('pulls/list-files', { status: 422, message: 'The diff is too large' });
      traffic.fail('checks/list-for-ref', { status: 404 });
      traffic.fail('issues/list-comments', { status: 429, headers: { 'retry-after': '1' } });
      traffic.fail('issues/create-comment', { status: 502, applied: true });
      traffic.fail('checks/create', { status: 500, applied: true });
      traffic.fail('repos/create-commit-status', { status: 503 });
      expect((await pull.check()).code).toBe(0);
      expect(pull.status?.state).toBe('failure');
      expect([pull.comments.length, pull.checkRuns.length]).toEqual([1, 1]);
    },
  );

  scenario('ends in an error, even where the pull request cannot be read', async () => {
    const github = await startShop();
    const pull = github.open(GOOD_SPEC);
    github.traffic.fail('pulls/get', { status: 404, message: 'Not Found' });
    expect((await pull.check()).code).toBe(1);
    expect(pull.status?.state).toBe('error');
  });

  scenario(
    'only warns for a label or a check run; a spec that is only behind gets no comment',
    async () => {
      const github = await startShop();
      github.state.labels.clear();
      const pull = github.open(GOOD_SPEC);
      github.push({ 'src/stock.ts': 'export const stock = 1;\n' });
      const run = await pull.check({ permissions: { ...PERMISSIONS, checks: 'read' } });
      expect([run.code, pull.status?.state, pull.comments]).toEqual([0, 'success', []]);
      expect(run.log).toMatch(/::warning::.*checks: write[^]*::warning::Create the label/);
    },
  );
});

scenario('an old copy of settings that base has broken since is no repair', async () => {
  const file = (version, more = '') => ({
    'pyproject.toml': `[project]\nversion = "${version}"\n\n[tool.adversarial-spec.compatibility]\nmode = "enforce"\n${more}`,
  });
  const github = await startShop(undefined, file(1));
  const pull = github.open({ ...GOOD_SPEC, ...file(2) });
  github.push(file(1, 'lables = true\n'));
  await pull.check();
  expect(pull.status?.state).toBe('error');
});

scenario("one project's repair counts while another stays broken", async () => {
  const projects = ['a', 'b'].map((root) => ({
    root,
    build_command: ['grep', 'mended', 'requirements.txt'],
  }));
  const broken = { 'a/requirements.txt': '', 'b/requirements.txt': '' };
  const github = await startShop({ projects }, broken);
  const pull = github.open({
    'docs/specs/a.md': 'See `a/requirements.txt` and `b/requirements.txt`.',
    'a/requirements.txt': 'mended',
  });
  expect((await pull.check()).outputs.blockers).toBe('1');
  expect(pull.botComment?.body).toContain('with code 1 in `b`');
});
