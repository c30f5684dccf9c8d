import { randomUUID } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { runCli } from '../support/cli.js';
import { createRepo, type Files, Repo, temporaryFolder } from '../support/repo.js';
import { cart, SETTINGS, SPEC, specOf } from '../support/shop.js';

const [WRONG, OTHER, RIGHT] = ['gone', 'lost', 'cart'].map((it) =>
  specOf(`Modify \`src/${it}.ts\``),
);
const FINDINGS = expect.stringMatching(/FILE_MISSING.*`src\/gone.ts` does not exist.* Do: /);
const NOTICE = expect.stringMatching(/^Pre-Gauntlet still finds 1 blocker: `src\/gone.ts`.*COMP-/);
const DENY = { permissionDecision: 'deny', permissionDecisionReason: FINDINGS };
const BLOCK = { decision: 'block', reason: FINDINGS };

/** One conversation of a user with an empty home folder. An answer is null if nothing is printed. */
function converse(files: Files = {}, id: string = randomUUID()) {
  const [repo, home] = [createRepo({ ...cart(1), ...files }), new Repo(temporaryFolder())];
  const env = { HOME: home.dir, XDG_CACHE_HOME: '', GEMINI_PLANS_DIR: join(home.dir, 'plans') };
  async function send(event: object) {
    const sent = JSON.stringify({ cwd: repo.dir, session_id: id, ...event });
    const { code, stdout } = await runCli(home.dir, ['hook'], env, sent);
    expect(code).toBe(0);
    return JSON.parse(stdout || 'null');
  }
  const tool = (hook_event_name, tool_name, tool_input, more = {}) =>
    send({ hook_event_name, tool_name, tool_input, ...more });
  return {
    ...{ repo, home, id, send, tool },
    present: (plan, more = {}) => tool('PreToolUse', 'ExitPlanMode', { plan, ...more }),
    write(text, path = SPEC) {
      repo.write({ [path]: text });
      return tool('PostToolUse', 'Write', { file_path: path });
    },
    beforeCommand: (more = {}) => tool('PreToolUse', 'Bash', { command: 'make' }, more),
    stop: (more = {}) => send({ hook_event_name: 'Stop', stop_hook_active: false, ...more }),
  };
}

const isDenied = (answer) => answer?.hookSpecificOutput?.permissionDecision === 'deny';

describe('a plan that is presented', () => {
  test('is denied once for each blocker, under any name, and then the person is told', async () => {
    const { present, home, repo } = converse();
    expect(await present(WRONG)).toEqual({
      hookSpecificOutput: { hookEventName: 'PreToolUse', ...DENY },
    });
    expect(await present(`Again.\n\n${WRONG}`, { planFilePath: join(home.dir, 'b.md') })).toEqual({
      hookSpecificOutput: { hookEventName: 'PreToolUse', additionalContext: FINDINGS },
      systemMessage: NOTICE,
    });
    expect(isDenied(await present(WRONG + OTHER))).toBe(true);
    expect(isDenied(await present(OTHER))).toBe(false);
    expect(await present(RIGHT)).toBeNull();
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
  });

  test('is denied again in another conversation, and never after it was approved', async () => {
    const { present, tool } = converse();
    expect(isDenied(await tool('PostToolUse', 'ExitPlanMode', { plan: WRONG }))).toBe(false);
    expect(isDenied(await present(WRONG))).toBe(true);
    const other = { session_id: '../../other' };
    expect(isDenied(await tool('PreToolUse', 'ExitPlanMode', { plan: WRONG }, other))).toBe(true);
  });

  test('is denied by one of several hooks that run at once', async () => {
    const { present } = converse();
    const answers = await Promise.all([WRONG, WRONG, WRONG].map((plan) => present(plan)));
    expect(answers.filter(isDenied)).toHaveLength(1);
  });

  test.each([
    ['`hold_agents: false`', 'hold_agents: false', NOTICE],
    ['advisory mode', 'mode: advisory', NOTICE],
    ['a warning', 'severity: { FILE_MISSING: WARN }', undefined],
    ['a check that fails', 'mode: [', expect.stringMatching(/^Pre-Gauntlet checked nothing/)],
  ])('is not denied with %s', async (_, settings, notice) => {
    const answer = await converse({ [SETTINGS]: settings }).present(WRONG);
    expect([isDenied(answer), answer.systemMessage]).toEqual([false, notice]);
  });

  test('in Gemini, lies in the folder of plans, where it is also edited', async () => {
    const { home, tool } = converse({ 'a.md': '# Of the same name' });
    home.write({ 'plans/a.md': WRONG });
    const written = await tool('AfterTool', 'write_file', { file_path: 'a.md' });
    expect(written.hookSpecificOutput.additionalContext).toEqual(FINDINGS);
    expect(await tool('BeforeTool', 'exit_plan_mode', { plan_filename: 'a.md' })).toEqual({
      decision: 'deny',
      reason: FINDINGS,
    });
  });

  test('in Copilot, lies in the session’s folder, or else is the summary', async () => {
    const { home, id, send } = converse();
    const present = (summary) =>
      send({
        session_id: undefined,
        sessionId: id,
        toolName: 'exit_plan_mode',
        toolArgs: { summary },
      });
    expect((await present(OTHER)).permissionDecisionReason).toContain('src/lost.ts');
    home.write({ [`.copilot/session-state/${id}/plan.md`]: WRONG });
    expect(await present('In short')).toEqual(DENY);
  });

  test('in Copilot’s CLI, comes with a line of progress for the person', async () => {
    const { repo } = converse();
    const sent = JSON.stringify({ toolName: 'exit_plan_mode', toolArgs: { summary: WRONG } });
    const { stdout } = await runCli(repo.dir, ['hook'], { COPILOT_CLI: '1' }, sent);
    expect(JSON.parse(stdout.split('\n')[0])).toEqual({ type: 'progress', message: NOTICE });
  });

  test('in Codex, lies in the transcript, and counts only in its own turn', async () => {
    const { home, stop } = converse();
    const line = (turn_id, item) => `${JSON.stringify({ payload: { turn_id, item } })}\n`;
    home.write({
      log:
        line('1', { type: 'Plan', text: RIGHT }) +
        line('2', { type: 'Plan', text: WRONG }) +
        line('2', { text: 'Plan' }),
    });
    const transcript_path = join(home.dir, 'log');
    expect(await stop({ transcript_path, turn_id: '3' })).toBeNull();
    expect(await stop({ transcript_path, turn_id: '2' })).toEqual(BLOCK);
  });
});

describe('the end of a turn', () => {
  test('sends the agent back once, then tells the person, then is quiet', async () => {
    const { write, stop } = converse();
    await write(WRONG);
    expect(await stop()).toEqual(BLOCK);
    expect(await stop({ stop_hook_active: true })).toEqual({ systemMessage: NOTICE });
    expect(await stop()).toBeNull();
    await write(`${WRONG}\nMore.\n`);
    expect(await stop()).toEqual({ systemMessage: NOTICE });
  });

  test('never holds a turn that a hook has continued, and passes a repair or a removal', async () => {
    const { repo, write, stop } = converse();
    await write(WRONG);
    expect(await stop({ stop_hook_active: true })).toEqual({ systemMessage: NOTICE });
    await write(WRONG);
    await write(WRONG, 'docs/specs/b.md');
    expect(await stop()).toEqual(BLOCK);
    repo.write({ [SPEC]: RIGHT, 'docs/specs/b.md': null });
    expect(await stop({ stop_hook_active: true })).toBeNull();
  });

  test.each([
    ['Gemini CLI', { hook_event_name: 'AfterAgent' }, BLOCK],
    ['Copilot', { hook_event_name: undefined, stopReason: 'end_turn' }, BLOCK],
    [
      'VS Code',
      { timestamp: 'now' },
      { ...BLOCK, hookSpecificOutput: { hookEventName: 'Stop', ...BLOCK } },
    ],
    [
      'Cursor',
      { hook_event_name: 'stop', status: 'completed', loop_count: 0 },
      { followup_message: FINDINGS },
    ],
  ])('answers in the shape of %s', async (_, event, answer) => {
    const { write, stop } = converse();
    await write(WRONG);
    expect(await stop(event)).toEqual(answer);
  });

  test.each([
    ['creates', (repo) => repo.write({ 'docs/specs/new/ü b.md': WRONG })],
    ['changes', (repo) => repo.write({ [SPEC]: WRONG })],
    ['commits', (repo) => repo.branch('work').save({ 'docs/specs/b.md': WRONG })],
  ])('sees a spec that a command %s', async (_, command) => {
    const { repo, beforeCommand, stop } = converse();
    repo.write({ [SPEC]: OTHER });
    expect(await beforeCommand({ cwd: join(repo.dir, 'src') })).toBeNull();
    command(repo);
    await beforeCommand();
    expect(await stop()).toEqual(BLOCK);
  });

  test('passes a spec that the same turn carried out, and holds one that git ignores', async () => {
    const { repo, write, stop } = converse({ 'src/old.ts': '', '.gitignore': 'own.md' });
    await write(specOf('Delete `src/old.ts`', 'Rename `src/cart.ts` to `src/basket.ts`'));
    repo.write({ 'src/old.ts': null }).git('mv', 'src/cart.ts', 'src/basket.ts');
    expect(await stop()).toBeNull();
    await write(WRONG, 'docs/specs/own.md');
    expect(await stop()).toEqual(BLOCK);
  });

  test('leaves alone the specs that were there, though commands save, commit or fetch them', async () => {
    const { repo, beforeCommand, stop } = converse();
    repo.date = '2020-01-01T00:00:00Z';
    repo.branch('theirs').save({ 'docs/specs/theirs.md': WRONG }).switch('main');
    repo.date = undefined;
    repo
      .branch('work')
      .save({ 'docs/specs/earlier.md': WRONG })
      .write({ [SPEC]: WRONG });
    await beforeCommand();
    repo.write({ [SPEC]: WRONG, 'README.md': WRONG }).git('add', '--all');
    repo.git('commit', '--quiet', '--amend', '--no-edit');
    repo.git('merge', '--quiet', '--no-edit', 'theirs');
    expect(await stop()).toBeNull();
  });

  test('leaves alone what the person wrote after a turn was broken off, and a plan of the agent’s own', async () => {
    const { repo, home, tool, beforeCommand, stop } = converse();
    await beforeCommand({ prompt_id: '1' });
    repo.write({ [SPEC]: WRONG });
    await beforeCommand({ prompt_id: '2' });
    home.write({ '.claude/plans/a.md': WRONG });
    await tool('PostToolUse', 'Write', { file_path: join(home.dir, '.claude/plans/a.md') });
    expect(await stop({ prompt_id: '2' })).toBeNull();
  });
});

test('with two sets of hooks, each answer comes from one', async () => {
  const { repo, send, tool, stop } = converse();
  const both = async (own, asClaude) => [await send(own), await asClaude()];
  const edit = () =>
    both({ toolName: 'create', toolArgs: { path: SPEC }, toolResult: {} }, () =>
      tool('PostToolUse', 'Write', { path: SPEC }, { tool_result: {} }),
    );
  const end = (more) =>
    both({ stopReason: 'end_turn', ...more }, () => stop({ timestamp: 'now', ...more }));
  repo.write({ [SPEC]: WRONG });
  expect(await edit()).toEqual([{ additionalContext: FINDINGS }, null]);
  expect(await edit()).toEqual([{ additionalContext: FINDINGS }, null]);
  expect(await end({})).toEqual([BLOCK, null]);
  expect(await end({ stop_hook_active: true })).toEqual([{ systemMessage: NOTICE }, null]);
});

describe('the memory', () => {
  const FOLDER = '.cache/pre-gauntlet';

  test('is private, survives a cut line, and loses conversations after 30 days', async () => {
    const old = `${FOLDER}/conversations/old.claims`;
    const { home, id, present, tool } = converse();
    await present(WRONG);
    expect(statSync(join(home.dir, FOLDER)).mode & 0o777).toBe(0o700);
    home.write({ [old]: '', [`${FOLDER}/conversations/${id}.claims`]: '{"keys":["' });
    utimesSync(join(home.dir, old), 0, new Date(Date.now() - 31 * 86_400_000));
    expect([isDenied(await present(OTHER)), isDenied(await present(OTHER))]).toEqual([true, false]);
    await tool('PreToolUse', 'ExitPlanMode', { plan: WRONG }, { session_id: 'next' });
    expect(existsSync(join(home.dir, old))).toBe(false);
  });

  test('holds nobody if it cannot be written', async () => {
    const { home, id, present } = converse();
    home.write({ [`${FOLDER}/conversations/${id}.claims/in-the-way`]: '' });
    chmodSync(join(home.dir, FOLDER), 0o700);
    expect(await present(WRONG)).toMatchObject({ systemMessage: NOTICE });
  });

  test('is not kept, and nor is compiled code, where another user could write', async () => {
    const { home, present } = converse();
    home.write({ [`${FOLDER}/theirs`]: '' });
    chmodSync(join(home.dir, FOLDER), 0o777);
    expect(await present(WRONG)).toMatchObject({ systemMessage: NOTICE });
    expect(readdirSync(join(home.dir, FOLDER))).toEqual(['theirs']);
  });
});
