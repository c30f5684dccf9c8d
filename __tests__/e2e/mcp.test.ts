import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text as asText } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { withinLimit } from '../../src/terminal/mcp/message-limit.js';
import { BUNDLES } from '../support/bundle.js';
import { startMcp } from '../support/mcp.js';
import { createRepo, Repo, temporaryFolder } from '../support/repo.js';
import { cart, SETTINGS, SPEC, specOf } from '../support/shop.js';

test('serves read-only tools that see the working tree as it is at each call', async () => {
  const repo = createRepo({ ...cart(1), [SETTINGS]: 'build_command: [touch, built]' });
  const server = await startMcp(repo.dir);
  const missing = async (input) =>
    (await server.call('check_spec', input)).structuredContent.findings.map((it) => it.title);
  const text = specOf('Modify `src/tax.ts`');
  try {
    expect((await server.request('tools/list')).tools).toMatchObject(
      ['check_spec', 'related_files', 'review_task', 'verify_review', 'explain_rule'].map(
        (name) => ({
          name,
          annotations: { readOnlyHint: true },
        }),
      ),
    );
    expect(await missing({ text })).toEqual(['`src/tax.ts` does not exist']);
    repo.write({ 'src/tax.ts': '', [SPEC]: specOf('Modify `src/fee.ts`') });
    expect(await Promise.all([missing({ text }), missing({ path: SPEC })])).toEqual([
      [],
      ['`src/fee.ts` does not exist'],
    ]);
    repo.commit({ 'src/tax.ts': null, 'src/fee.ts': '', [SPEC]: null });
    expect(await missing({ text: specOf('Modify `src/fee.ts`', 'Modify `src/tax.ts`') })).toEqual([
      '`src/tax.ts` does not exist',
    ]);

    for (const input of [{}, { path: 'nowhere.md' }, { text: ' ' }])
      expect(await server.call('check_spec', input)).toMatchObject({ isError: true });
    expect((await server.call('explain_rule', { rule: 'file-missing' })).content[0].text).toMatch(
      /^## FILE_MISSING/,
    );
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
  } finally {
    expect(await server.close()).toBe(0);
  }
});

test('gives the files that a plan may have forgotten, or says that none were sought', async () => {
  const repo = createRepo({ ...cart(1), 'src/till.ts': "import { TAX_RATE } from './cart';\n" });
  const server = await startMcp(repo.dir);
  const said = async (tool: string) =>
    (await server.call(tool, { text: specOf('Change `TAX_RATE` in `src/cart.ts`') })).content[0]
      .text;
  try {
    expect(await said('related_files')).toBe('- src/till.ts: uses `TAX_RATE` of `src/cart.ts`');
    expect(await said('check_spec')).toContain('- src/till.ts');
    repo.write({ [SETTINGS]: 'related_files: false' });
    expect(await said('related_files')).toMatch(/^Not checked: related files/);
  } finally {
    await server.close();
  }
});

test('checks a spec of a linked worktree against that worktree', async () => {
  const repo = createRepo(cart(1));
  const [inside, outside] = [join(repo.dir, '.claude/worktrees/a'), join(temporaryFolder(), 'b')];
  const text = specOf('Modify `src/tax.ts`');
  const server = await startMcp(repo.dir);
  const checked = async (input) => (await server.call('check_spec', input)).structuredContent;
  try {
    for (const dir of [inside, outside]) {
      repo.git('worktree', 'add', '-q', dir);
      new Repo(dir).write({ 'src/tax.ts': '', [SPEC]: text });
      expect(await checked({ path: join(dir, SPEC) })).toMatchObject({
        specs: [SPEC],
        findings: [],
      });
      expect((await checked({ path: join(dir, 'new/plan.md'), text })).findings).toEqual([]);
    }
    expect((await checked({ text })).findings).toHaveLength(1);
    const unrelated = createRepo({ 'src/tax.ts': '', [SPEC]: text });
    expect((await checked({ path: join(unrelated.dir, SPEC) })).findings).toHaveLength(1);
  } finally {
    await server.close();
  }
});

test('the text and the data each say the verdict, the remedy and what not to do', async () => {
  const server = await startMcp(createRepo(cart(1)).dir);
  const answer = await server.call('check_spec', { text: specOf('Modify `src/crat.ts`') });
  await server.close();
  for (const part of [answer.content[0].text, JSON.stringify(answer.structuredContent)])
    expect(part).toMatch(/1 blocker, 0 warnings[^]*COMP-[^]*`src\/cart.ts`[^]*Do not create files/);
});

test.each([
  ['outside any repository', temporaryFolder],
  ['in the plugin’s folder', () => BUNDLES],
])('started %s, it finds the repository from the call, or asks', async (_, folder) => {
  const { dir } = createRepo(cart(1));
  const text = specOf('Modify `src/cart.ts`', 'Modify `src/tax.ts`');
  const _meta = { 'codex/sandbox-state-meta': { sandboxCwd: pathToFileURL(`${dir}/src`).href } };
  const server = await startMcp(folder());
  const answers = await Promise.all([
    server.call('check_spec', { text }),
    server.call('check_spec', { text, path: join(dir, 'new/plan.md') }),
    server.request('tools/call', { name: 'check_spec', arguments: { text }, _meta }),
  ]);
  await server.close();
  expect(answers.map(({ content }) => content[0].text)).toEqual([
    expect.stringContaining('Give an absolute `path`'),
    expect.stringContaining('1 blocker,'),
    expect.stringContaining('1 blocker,'),
  ]);
});

test('refuses a message of 12 MB, and then says what it did not check in the next', async () => {
  const server = await startMcp(createRepo(cart(1)).dir);
  try {
    const { error } = await server.call('check_spec', { text: '"id": 9, '.repeat(1_400_000) });
    expect(error.message).toMatch(/^Nothing was checked: the message is over 10 MB/);
    const { content, structuredContent } = await server.call('check_spec', { text: '# Be fast' });
    expect(structuredContent.not_checked).toEqual([expect.stringContaining('names no files')]);
    expect(content[0].text).toContain('Not checked: The spec names no files');
  } finally {
    expect(await server.close()).toBe(0);
  }
});

test('finds the id at the end of a message that is too long, wherever the chunks are cut', async () => {
  const chunks = ['{}\n{"params":"', 'x'.repeat(11e6), '","i', 'd":"a7"}\n{', '}\n'];
  const refused = [];
  const input = Readable.from(chunks.map((it) => Buffer.from(it)));
  const passed = await asText(
    Readable.from(withinLimit(input, (it) => refused.push(JSON.parse(it).id))),
  );
  expect([passed, refused]).toEqual(['{}\n{}\n', ['a7']]);
});
