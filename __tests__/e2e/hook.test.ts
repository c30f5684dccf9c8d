import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { answerTo } from '../../src/terminal/hook/answer.js';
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
  expect([read.edited, answerTo(read, { context: '!' })]).toEqual([[FILE], [answer]]);
});

test.each([
  ['a read', event('PostToolUse', 'Read', { file_path: FILE })],
  ['an edit that has not happened', event('PreToolUse', 'Write', { file_path: FILE })],
  ['an edit of code', event('PostToolUse', 'Write', { file_path: '/shop/a.ts' })],
  ['a command that has run', event('PostToolUse', 'Bash', { command: 'ls' })],
  ['a turn that the person broke off', { hook_event_name: 'stop', status: 'aborted' }],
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

test('checks a plan when it is written and when it is presented, and denies nothing outside a conversation', async () => {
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
    systemMessage: expect.stringContaining('1 blocker'),
  });
});

test.each([
  ['a sound spec', SPEC, specOf('Modify `src/cart.ts`')],
  ['a document that is no spec', 'README.md', specOf('Modify `src/gone.ts`')],
])('prints nothing for %s', async (_, path, text) => {
  const { code, stdout, stderr } = await wrote(createRepo(cart(1)).write({ [path]: text }), path);
  expect([code, stdout, stderr]).toEqual([0, '', '']);
});

test('bad input and bad settings exit with 0 and one line, and the agent hears of the settings', async () => {
  const broken = createRepo({ [SETTINGS]: 'mode: [', [SPEC]: '# A' });
  const runs = await Promise.all([hook(''), hook('[1]'), wrote(broken, SPEC)]);
  for (const { code, stderr } of runs) {
    expect(code).toBe(0);
    expect(stderr).toMatch(/^pre-gauntlet hook: nothing was checked\. .+\n$/);
  }
  expect([runs[0].stdout, runs[1].stdout]).toEqual(['', '']);
  expect(contextOf(runs[2])).toMatch(/^Pre-Gauntlet checked nothing\. .*pre-gauntlet\.yml/);
});

test.each([
  ['YAML', { [SETTINGS]: 'specs: [notes/]' }],
  ['UTF-16', { [SETTINGS]: Buffer.from('\uFEFFspecs: [notes/]', 'utf16le') }],
])('checks a document that only the settings, in %s, call a spec', async (_, settings) => {
  const repo = createRepo(settings).write({ 'notes/a.md': specOf('Modify `src/gone.ts`') });
  expect(contextOf(await wrote(repo, 'notes/a.md'))).toContain('FILE_MISSING');
});

test('is quiet outside a repository', async () => {
  const run = await wrote(new Repo(temporaryFolder()).write({ [SPEC]: '# A' }), SPEC);
  expect([run.code, run.stdout]).toEqual([0, '']);
});

test('says what it did not check, though it found nothing', async () => {
  const text = `${specOf('Modify `src/cart.ts`')}\nCreate \`src/a.swift\`:\n\n\`\`\`swift\nlet a = 1\n\`\`\`\n`;
  const run = await wrote(createRepo(cart(1)).write({ [SPEC]: text }), SPEC);
  expect(contextOf(run)).toMatch(/0 blockers, 0 warnings\.\nNot checked: the spec's swift code/);
});

test('follows a spec that is an uncommitted link', async () => {
  const repo = createRepo({
    ...cart(1),
    [SPEC]: '# A',
    'notes.md': specOf('Modify `src/gone.ts`'),
  });
  symlinkSync('../../notes.md', join(repo.dir, 'docs/specs/link.md'));
  expect(contextOf(await wrote(repo, 'docs/specs/link.md'))).toContain('`src/gone.ts` does not');
});

test('checks each file of a patch, and a plan, against its own worktree', async () => {
  const repo = createRepo(cart(1));
  repo.git('worktree', 'add', '-q', 'linked');
  const plan = specOf('Modify `src/tax.ts`');
  const files = [SPEC, `linked/${SPEC}`, 'linked/.cursor/plans/a.md'];
  repo.write({ 'linked/src/tax.ts': '', ...Object.fromEntries(files.map((it) => [it, plan])) });
  const command = files.map((it) => `*** Add File: ${it}`).join('\n');
  const run = await hook(event('PostToolUse', 'apply_patch', { command }, { cwd: repo.dir }));
  expect(contextOf(run)).toMatch(/\.cursor\/plans\/a\.md.* against the repository: 1 blocker,/);
});

test('keeps its deadline while the check is busy', async () => {
  const repo = createRepo(cart(1)).write({
    [SPEC]: specOf('Modify `src/cart.ts`'),
    'busy.cjs': `const { setTimeout } = globalThis;
      globalThis.setTimeout = (run, ms, ...rest) => setTimeout(run, ms === 20000 ? 1000 : ms, ...rest);
      require('node:child_process').spawn = () => { for (;;); };`,
  });
  const sent = event('PostToolUse', 'Write', { file_path: SPEC }, { cwd: repo.dir });
  const env = { NODE_OPTIONS: `--require ${join(repo.dir, 'busy.cjs')}` };
  const run = await runCli(repo.dir, ['hook'], env, JSON.stringify(sent));
  expect(run.code).toBe(0);
  expect(contextOf(run)).toBe('Pre-Gauntlet checked nothing. It took more than 20 s.');
});
