import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { runCli } from '../support/cli.js';
import { createRepo, temporaryFolder } from '../support/repo.js';

const SERVER = { command: 'pre-gauntlet', args: ['mcp'] };
const read = ({ dir }, path) => readFileSync(join(dir, path), 'utf8');
const changes = (repo) => repo.git('status', '--porcelain', '--untracked-files=all');

test('adds to the files of the agents in use, loses nothing, and never adds twice', async () => {
  const own = { matcher: 'Write', hooks: [{ type: 'command', command: 'prettier' }] };
  const settings = { permissions: { allow: ['Bash(ls)'] }, hooks: { PostToolUse: [own] } };
  const repo = createRepo({
    '.claude/settings.json': JSON.stringify(settings, null, '\t'),
    '.gemini/settings.json': '\uFEFF{\r\n  // Ours\r\n  "theme": "dark"\r\n}\r\n',
    '.codex/config.toml': '# Ours\n[mcp_servers.docs]\ncommand = "docs"',
  });
  expect((await runCli(repo.dir, ['init', '--agents'])).code).toBe(0);
  expect(changes(repo).match(/\S+$/gm).sort()).toEqual([
    '.agents/skills/pre-gauntlet/SKILL.md',
    '.claude/settings.json',
    '.claude/skills/pre-gauntlet/SKILL.md',
    '.codex/config.toml',
    '.codex/hooks.json',
    '.gemini/settings.json',
    '.mcp.json',
  ]);
  const hooks = [{ command: 'pre-gauntlet hook' }];
  expect(JSON.parse(read(repo, '.claude/settings.json'))).toMatchObject({
    ...settings,
    hooks: { PostToolUse: [own, { hooks }], PreToolUse: [{}], Stop: [{ hooks }] },
  });
  expect(read(repo, '.claude/settings.json')).not.toMatch(/^ /m);
  expect(read(repo, '.gemini/settings.json')).toMatch(
    /^\uFEFF\{\r\n {2}\/\/ Ours[^]*"timeout": 30000\r\n/,
  );
  expect(read(repo, '.codex/config.toml')).toMatch(/^# Ours/);
  expect(parseToml(read(repo, '.codex/config.toml'))).toEqual({
    mcp_servers: { docs: { command: 'docs' }, 'pre-gauntlet': SERVER },
  });
  const [, header] = read(repo, '.agents/skills/pre-gauntlet/SKILL.md').split('---\n');
  expect(parseYaml(header)).toEqual({ name: 'pre-gauntlet', description: expect.any(String) });

  repo.commit({ 'node_modules/.bin/pre-gauntlet': '' });
  await runCli(repo.dir, ['init', '--agents']);
  expect(changes(repo)).toBe('');
});

test('leaves a broken file and a link out alone, and does the rest', async () => {
  const [repo, outside] = [createRepo({ '.mcp.json': '{ "a": ' }), temporaryFolder()];
  repo.write({ 'node_modules/.bin/pre-gauntlet': '' });
  symlinkSync(outside, join(repo.dir, '.cursor'));
  const { code, stderr } = await runCli(repo.dir, ['init', '--agents', 'copilot', 'cursor']);
  expect([code, read(repo, '.mcp.json'), readdirSync(outside)]).toEqual([4, '{ "a": ', []]);
  expect(stderr).toMatch(/Left \.mcp\.json alone[^]*Left \.cursor\/hooks\.json alone/);
  expect(JSON.parse(read(repo, '.github/hooks/pre-gauntlet.json'))).toMatchObject({
    version: 1,
    hooks: { postToolUse: [{ command: 'npx --no pre-gauntlet hook' }] },
  });
});

test.each([
  ['a comment', '// { "hooks": [{ "command": "pre-gauntlet hook" }] }', 2],
  ['a comment of the shell', '{ "hooks": [{ "command": "true # pre-gauntlet hook" }] }', 2],
  ['a remark', '{ "note": "pre-gauntlet hook is off", "hooks": [] }', 2],
  ['a real hook', '{ "hooks": [{ "command": "node \\"pre-gauntlet/index.js\\" hook" }] }', 1],
])('tells %s from a hook that is missing', async (_, item, mentions) => {
  const path = '.gemini/settings.json';
  const repo = createRepo({ [path]: `{ "hooks": { "AfterTool": [\n${item}\n] } }` });
  await runCli(repo.dir, ['init', '--agents']);
  const [afterTool] = read(repo, path).split('BeforeTool');
  expect(afterTool.match(/pre-gauntlet\S* hook/g)).toHaveLength(mentions);
});

const AGENTS = ['init', '--agents', 'claude', 'codex', 'copilot', 'cursor', 'gemini'];
const RELEASED = JSON.parse(readFileSync('__tests__/fixtures/agent-files.json', 'utf8'));

test('upgrades what the release wrote to what it writes today', async () => {
  const [old, fresh] = [createRepo(RELEASED), createRepo({})];
  await Promise.all([runCli(old.dir, AGENTS), runCli(fresh.dir, AGENTS)]);
  for (const path of Object.keys(RELEASED)) {
    const parsed = path.endsWith('.json') ? JSON.parse : String;
    expect([path, parsed(read(old, path))]).toEqual([path, parsed(read(fresh, path))]);
  }
});

test('keeps an entry and a skill that the user changed, and adds only the tools that are missing', async () => {
  const [path, skill] = ['.claude/settings.json', '.claude/skills/pre-gauntlet/SKILL.md'];
  const own = { matcher: 'Exit.*', hooks: [{ type: 'command', command: 'pre-gauntlet hook' }] };
  const repo = createRepo({
    [path]: JSON.stringify({ hooks: { PreToolUse: [own] } }),
    [skill]: `${RELEASED[skill]}Ours.\n`,
  });
  await runCli(repo.dir, ['init', '--agents']);
  expect(JSON.parse(read(repo, path)).hooks.PreToolUse).toMatchObject([
    own,
    { matcher: 'exit_plan_mode|Bash|PowerShell' },
  ]);
  expect(read(repo, skill)).toMatch(/Ours\.\n$/);
});

test('a hook whose failure would refuse a call succeeds without the CLI, and init says what to trust', async () => {
  const repo = createRepo({});
  const { stdout } = await runCli(repo.dir, AGENTS);
  expect(stdout).toMatch(
    /Claude Code at the top[^]*Codex, trust[^]*Copilot CLI, trust[^]*Gemini CLI, trust/,
  );
  const hooksIn = (path) => JSON.parse(read(repo, path)).hooks;
  const entries = [
    ...hooksIn('.claude/settings.json').PreToolUse,
    ...hooksIn('.github/hooks/pre-gauntlet.json').preToolUse,
    ...Object.values(hooksIn('.gemini/settings.json')).flat(),
  ];
  const run = ({ command }) => spawnSync('/bin/sh', ['-c', command], { env: { PATH: repo.dir } });
  expect(entries.map((it) => run(it.hooks?.[0] ?? it).status)).toEqual([0, 0, 0, 0, 0]);
});

test('says which of its files git ignores', async () => {
  const { stdout } = await runCli(createRepo({ '.gitignore': '.claude/\n' }).dir, [
    'init',
    '--agents',
    'claude',
  ]);
  expect(stdout).toMatch(/Git ignores .claude\/settings.json and .claude\/skills\S+\. To share/);
});
