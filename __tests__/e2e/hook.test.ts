import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { readEvent } from '../../src/terminal/hook/event.js';
import { runCli } from '../support/cli.js';
import { createRepo, Repo, temporaryFolder } from '../support/repo.js';
import { cart, SETTINGS, SPEC, specOf } from '../support/shop.js';

const FILE = `/shop/${SPEC}`;
const PATCH = `*** Begin Patch\n*** Update File: src/a.ts\n@@\n+x\n*** Add File: ${SPEC}\n+# A\n*** End Patch`;
const nested = (hookEventName) => ({
  hookSpecificOutput: { hookEventName, additionalContext: '!' },
});
const event = (hook_event_name, tool_name, tool_input, more = {}) => ({
  ...{ cwd: '/shop', hook_event_name, tool_name, tool_input },
  ...more,
});

test.each([
  ['Claude Code', event('PostToolUse', 'Edit', { file_path: FILE }), nested('PostToolUse')],
  ['Codex', event('PostToolUse', 'apply_patch', { command: PATCH }), nested('PostToolUse')],
  ['Gemini CLI', event('AfterTool', 'replace', { file_path: SPEC }), nested('AfterTool')],
  [
    'Cursor',
    event('postToolUse', 'Write', { path: SPEC }, { cwd: '', workspace_roots: ['/shop'] }),
    { additional_context: '!' },
  ],
  [
    'Copilot',
    { cwd: '/shop', toolName: 'create', toolArgs: JSON.stringify({ path: FILE }) },
    { additionalContext: '!' },
  ],
  [
    'Copilot’s patch',
    { cwd: '/shop', toolName: 'apply_patch', toolArgs: PATCH },
    { additionalContext: '!' },
  ],
  [
    'Copilot with Claude Code’s hooks',
    event('PostToolUse', 'Edit', { path: FILE }, { tool_result: {} }),
    { additionalContext: '!', ...nested('PostToolUse') },
  ],
])('reads an edit by %s, and answers in its shape', (_, sent, answer) => {
  const read = readEvent(JSON.stringify(sent));
  expect([read.edited, read.answer('!')]).toEqual([[FILE], answer]);
});

test.each([
  ['a read', event('PostToolUse', 'Read', { file_path: FILE })],
  ['an edit that has not happened', event('PreToolUse', 'Write', { file_path: FILE })],
  ['an edit of code', event('PostToolUse', 'Write', { file_path: '/shop/a.ts' })],
  ['the end of a turn', { hook_event_name: 'Stop' }],
])('%s concerns no spec', (_, sent) => {
  expect(readEvent(JSON.stringify(sent))).toBeNull();
});

const hook = (sent) =>
  runCli(temporaryFolder(), ['hook'], {}, typeof sent === 'string' ? sent : JSON.stringify(sent));
const wrote = ({ dir }, path, cwd = dir) =>
  hook(event('PostToolUse', 'Write', { file_path: join(dir, path) }, { cwd }));
const contextOf = ({ stdout }) => JSON.parse(stdout).hookSpecificOutput.additionalContext;

test('gives the findings within the limit, from the file’s own repository, and runs and writes nothing', async () => {
  const tasks = Array.from({ length: 200 }, (_, n) => `Modify \`src/größe${n}.ts\``);
  const repo = createRepo({ ...cart(1), [SETTINGS]: 'build_command: [touch, built]' }).write({
    [SPEC]: specOf('Modify `src/crat.ts`', 'Modify `src/untracked.ts`', ...tasks),
    'src/untracked.ts': '',
  });
  const run = await wrote(repo, SPEC, temporaryFolder());
  expect([run.code, run.stderr]).toEqual([0, '']);
  expect(contextOf(run)).toMatch(
    /201 blockers[^]*:3 \(FILE_MISSING.*`src\/cart.ts`[^]*and \d+ more/,
  );
  expect(Buffer.byteLength(contextOf(run))).toBeLessThanOrEqual(7000);
  expect(['built', '.adversarial-spec'].filter((it) => existsSync(join(repo.dir, it)))).toEqual([]);
});

test('checks a plan when it is written and when it is presented, and denies nothing', async () => {
  const [repo, plan] = [createRepo(cart(1)), specOf('Modify `src/gone.ts`')];
  const home = new Repo(temporaryFolder()).write({ '.claude/plans/a.md': plan });
  const written = await wrote(home, '.claude/plans/a.md', repo.dir);
  const presented = await hook(event('PreToolUse', 'ExitPlanMode', { plan }, { cwd: repo.dir }));
  expect(contextOf(written)).toContain('.claude/plans/a.md:3 (FILE_MISSING');
  expect(JSON.parse(presented.stdout)).toEqual({
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      additionalContext: expect.stringContaining('`src/gone.ts` does not exist'),
    },
  });
});

test.each([
  ['a sound spec', SPEC, specOf('Modify `src/cart.ts`')],
  ['a document that is no spec', 'README.md', specOf('Modify `src/gone.ts`')],
])('prints nothing for %s', async (_, path, text) => {
  const { code, stdout, stderr } = await wrote(createRepo(cart(1)).write({ [path]: text }), path);
  expect([code, stdout, stderr]).toEqual([0, '', '']);
});

test('bad input and bad settings exit with 0 and one line', async () => {
  const broken = createRepo({ [SETTINGS]: 'mode: [', [SPEC]: '# A' });
  const runs = await Promise.all([hook(''), hook('[1]'), wrote(broken, SPEC)]);
  for (const { code, stdout, stderr } of runs) {
    expect([code, stdout]).toEqual([0, '']);
    expect(stderr).toMatch(/^pre-gauntlet hook: nothing was checked\. .+\n$/);
  }
});
