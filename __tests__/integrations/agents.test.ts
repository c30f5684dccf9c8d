import { existsSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { ConfigError } from '../../src/core/errors.js';
import { type AgentProgram, ANSWER_NOW } from '../../src/core/ports/model.js';
import { connectAgent, installedAgents } from '../../src/integrations/agents/index.js';
import { defuseMentions, restoreMentions } from '../../src/integrations/agents/mentions.js';
import { openCaps } from '../../src/model/caps.js';
import { noUsage } from '../../src/model/usage.js';
import { Repo, temporaryFolder } from '../support/repo.js';
import { printing, standIn } from '../support/stand-in.js';

const REPLY = '{"findings":[]}';
const lines = (...events: object[]) => events.map((event) => JSON.stringify(event)).join('\n');

function start(name: AgentProgram, body: string, { env = {}, review = {} } = {}) {
  const program = standIn(name, body);
  const usage = noUsage();
  const caps = { max_requests: 40, max_total_tokens: 1e6, timeout_seconds: 60, ...review };
  const stop = new AbortController();
  const budget = openCaps({ review: caps, context_max_chars: 1e5 }, usage, stop.signal);
  budget.close();
  const read = {
    ...{ name: 'read', description: 'Reads a file.', inputSchema: { type: 'object' } },
    call: async ({ path }) =>
      path === 'broken' ? Promise.reject(new Error('git failed')) : `text of ${path}`,
  };
  const model = connectAgent(name, { ...program.env, ...env });
  const say = model({ subject: 'plan.md', system: 'Review it.', tools: [read], budget });
  return { say, usage, stop, ...program };
}

test('finds the programs on the PATH, and starts none', async () => {
  const codex = standIn('codex', '');
  const others = new Repo(temporaryFolder()).write({ claude: 'not executable', 'gemini/x': '' });
  expect(await installedAgents({ PATH: `${others.dir}:${codex.dir}` })).toEqual(['codex']);
  expect(codex.runs()).toEqual([]);
});

test('a missing program says how to install it', async () => {
  const said = start('gemini', '', { env: { PATH: temporaryFolder() } }).say('Go');
  await expect(said).rejects.toThrow(ConfigError);
  await expect(said).rejects.toThrow('npm install --global @google/gemini-cli');
});

const CLAUDE_USAGE = { input_tokens: 5, cache_read_input_tokens: 4, output_tokens: 2 };
const GEMINI_STATS = {
  models: { pro: { tokens: { prompt: 9, cached: 4, candidates: 1, thoughts: 1 } } },
};
test.each<[AgentProgram, string | object, number[]]>([
  ['claude', { result: REPLY, usage: CLAUDE_USAGE }, [9, 4, 2]],
  ['claude', { result: 'Done.', structured_output: { findings: [] } }, [0, 0, 0]],
  ['claude', [{ type: 'system' }, { result: REPLY }], [0, 0, 0]],
  ['claude', `Updating…\n${lines({ result: REPLY })}`, [0, 0, 0]],
  ['claude', REPLY, [0, 0, 0]],
  ['codex', REPLY, [0, 0, 0]],
  [
    'codex',
    lines(
      { type: 'error', message: 'Reconnecting' },
      { type: 'item.completed', item: { type: 'agent_message', text: 'I will look.' } },
      { type: 'item.completed', item: { type: 'agent_message', text: REPLY } },
      {
        type: 'turn.completed',
        usage: { input_tokens: 9, cached_input_tokens: 4, output_tokens: 2 },
      },
    ),
    [9, 4, 2],
  ],
  ['copilot', REPLY, [0, 0, 0]],
  [
    'copilot',
    lines({ type: 'assistant.message', data: { content: REPLY } }, { type: 'result' }),
    [0, 0, 0],
  ],
  ['gemini', { response: REPLY, stats: GEMINI_STATS }, [9, 4, 2]],
  ['gemini', `Loaded credentials.\n${JSON.stringify({ response: REPLY }, null, 2)}`, [0, 0, 0]],
])('reads what %s prints: %j', async (name, output, tokens) => {
  const { say, usage } = start(name, printing(output));
  expect(await say('Go')).toEqual({ text: REPLY, cutOff: false });
  expect([usage.input_tokens, usage.cached_tokens, usage.output_tokens]).toEqual(tokens);
});

test.each<[AgentProgram, string, RegExp]>([
  [
    'claude',
    printing({ is_error: true, result: 'Not logged in' }),
    /Not logged in.*claude auth login/,
  ],
  [
    'codex',
    printing(lines({ type: 'turn.failed', error: { message: '401' } })),
    /401.*codex login/,
  ],
  ['gemini', printing({ error: { message: 'Set an Auth method' } }), /Auth method.*GEMINI_API_KEY/],
  [
    'copilot',
    `${printing(REPLY)} console.error('Starting\\n\\x1b[31mError: No token\\n  at main'); process.exitCode = 1;`,
    /failed: Error: No token\. If.*copilot login/,
  ],
  ['copilot', '', /printed nothing/],
])('a failure of %s has its last words and the cure', async (name, body, message) => {
  await expect(start(name, body).say('Go')).rejects.toThrow(message);
});

test('runs in an empty folder, with its own key and none of our tokens', async () => {
  const env = {
    ...{
      ANTHROPIC_API_KEY: 'same',
      PRE_GAUNTLET_API_KEY: 'same',
      GITHUB_TOKEN: 'ours',
      COPY: 'ours',
    },
    ...{ 'INPUT_GITHUB-TOKEN': 'input', GIT_DIR: '/repo/.git', NO_PROXY: 'example.test' },
  };
  const { say, runs } = start('claude', 'console.log(fs.readdirSync(".").length);', { env });
  expect((await say('/clear')).text).toBe('0');
  const [run] = runs();
  expect(Object.keys(env).filter((name) => name in run.env)).toEqual([
    'ANTHROPIC_API_KEY',
    'NO_PROXY',
  ]);
  expect(run.env.NO_PROXY).toBe('example.test,127.0.0.1');
  expect(run.prompt).toMatch(/^# Your task\n\nReview it\.[^]*\/clear$/);
  expect(run.args.join()).not.toContain(run.env.PRE_GAUNTLET_MCP_BEARER);
  expect(existsSync(dirname(run.cwd))).toBe(false);
});

test('the tools answer only who has the token', async () => {
  const body = `console.log((await post({ name: 'read' }, 'wrong')).status, await call('read', { path: 'a' }));`;
  expect((await start('claude', body).say('Go')).text).toBe('403 text of a');
});

test('the calls of one round count as one request', async () => {
  const round = `await Promise.all(['a', 'b', 'c'].map((path) => call('read', { path })));`;
  const { say, usage } = start('claude', `${round} await pause(400); ${round} ${printing(REPLY)}`);
  await say('Go');
  expect(usage.requests).toBe(3);
});

test('near the cap it is told to answer, and past it is ended', async () => {
  const review = { max_requests: 4 };
  const look = `await pause(300); const text = await call('read', { path: 'a' });`;
  const obedient = `for (;;) { ${look} if (text.includes('Answer now')) return console.log(text); }`;
  expect((await start('claude', obedient, { review }).say('Go')).text).toBe(
    `text of a\n\n${ANSWER_NOW}`,
  );

  for (const body of [look, `await call('read', { path: 'a' });`]) {
    const { say, usage } = start('claude', `for (;;) { ${body} }`, { review });
    await expect(say('Go')).rejects.toThrow('review.max_requests');
    expect(usage.requests).toBe(4);
  }
});

test('tokens are estimated while it runs, and only those that it tells are reported', async () => {
  const body = `for (;;) await call('read', { path: 'a' });`;
  const { say, usage } = start('claude', body, { review: { max_total_tokens: 10_000 } });
  await expect(say('Go '.repeat(2000))).rejects.toThrow('review.max_total_tokens');
  expect([usage.requests, usage.input_tokens]).toEqual([5, 0]);
});

test('a tool that fails ends the run', async () => {
  const body = `await post({ name: 'read', arguments: { path: 'broken' } }); ${printing(REPLY)}`;
  await expect(start('claude', body).say('Go')).rejects.toThrow('git failed');
});

test('the deadline ends the program and removes its folder', async () => {
  const { say, stop, runs } = start('claude', 'await pause(60_000);');
  const said = say('Go');
  while (runs().length === 0) await Promise.race([said, setTimeout(20)]);
  stop.abort(new Error('Too late'));
  await expect(said).rejects.toThrow('Too late');
  expect(() => process.kill(runs()[0].pid, 0)).toThrow('ESRCH');
  expect(existsSync(runs()[0].cwd)).toBe(false);
});

test('a second message gets the earlier look-ups, and no new ones', async () => {
  const { say, runs } = start('claude', `console.log('Saw', await call('read', { path: 'a' }));`);
  await say('Go');
  expect((await say('Again')).text).toBe(`Saw ${ANSWER_NOW}`);
  expect(runs()[1].prompt).toMatch(/Go[^]*read {"path":"a"}\ntext of a[^]*Saw text of a[^]*Again$/);
});

test.each([
  '@/etc/x',
  '@~/x',
  '@../x',
  '@a/../../x',
  '@"../a b"',
  '@a\\ b/../../x',
  '@.\\./x',
  '@a@/x',
])('%s can name only a file of the empty folder', (mention) => {
  const defused = defuseMentions(`See ${mention}`, '@');
  expect(restoreMentions(defused)).toBe(`See ${mention}`);
  for (const { index } of defused.matchAll(/@/g)) {
    const path = defused.slice(index + 1).replaceAll('\\', '');
    expect(path).toMatch(/^[^/~"]/);
    expect(posix.resolve('/empty', path)).toMatch(/^\/empty\//);
  }
});

test('what the model copies from a defused prompt is looked up and reported as written', async () => {
  const body = `const path = prompt.split(' ').at(-1); console.log(path.length, path, await call('read', { path }).then((text) => text.length));`;
  expect((await start('codex', body).say('Use $a/@b')).text).toBe(
    `7 $a/@b ${'text of $a/@b'.length}`,
  );
  expect(JSON.parse(restoreMentions(String.raw`["@\u2060a", "\\u2060"]`))).toEqual([
    '@a',
    '\\u2060',
  ]);
});

test.each<[AgentProgram, string, string, object]>([
  [
    'copilot',
    '.copilot/config.json',
    'COPILOT_HOME}/config.json',
    { loggedInUsers: [{ login: 'a' }], model: 'm' },
  ],
  [
    'gemini',
    '.gemini/settings.json',
    'GEMINI_CLI_HOME}/.gemini/settings.json',
    { model: { name: 'm' } },
  ],
])("%s keeps the user's sign-in and model, and loses the hooks", async (name, file, copy, kept) => {
  const { say, dir } = start(name, `console.log(fs.readFileSync(\`\${env.${copy}\`, 'utf8'));`);
  new Repo(dir).write({ [file]: `// Mine\n${JSON.stringify({ ...kept, hooks: { start: [] } })}` });
  const settings = JSON.parse((await say('Go')).text);
  expect(settings).toMatchObject(kept);
  expect(settings.hooks).toBeUndefined();
});

test("Codex keeps the user's home only for a sign-in in the keyring", async () => {
  const { say, dir } = start('codex', 'console.log(fs.readdirSync(env.CODEX_HOME).join());');
  const home = new Repo(dir).write({ '.codex/auth.json': '{}', '.codex/AGENTS.md': '' });
  expect((await say('Go')).text).toBe('auth.json,system.md');
  home.write({ '.codex/config.toml': 'cli_auth_credentials_store = "keyring"' });
  expect((await say('Go')).text).toBe('AGENTS.md,auth.json,config.toml');
  home.write({ '.codex/config.toml': 'key = "private' });
  await expect(say('Go')).rejects.toThrow(/^Mend .*config\.toml(?![^]*private)/);
});
