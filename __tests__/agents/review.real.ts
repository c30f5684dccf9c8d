import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { AGENT_PROGRAMS, type AgentProgram } from '../../src/core/ports/model.js';
import { runCli } from '../support/cli.js';
import { findings } from '../support/model-server.js';
import { createRepo, Repo, temporaryFolder } from '../support/repo.js';
import { cart, GOOD_SPEC, SPEC, specOf } from '../support/shop.js';
import { startScriptedModel } from './support/model.js';
import { DUMMY_KEY, newUser, signedInUser } from './support/programs.js';
import { USAGE } from './support/protocols.js';

const TAX = {
  ...{ cost: 'silent', title: 'Tax comes first', message: 'The rate applies before.' },
  ...{ spec_quote: 'apply a discount', path: 'src/cart.ts', code_quote: 'TAX_RATE' },
};
const PRIVATE = 'words that stay here';
/** No setting removes these. Our server has no resources, and a patch is tested below. */
const KEPT_BY_CODEX = /^apply_patch$|_mcp_resource/;

const PLAIN_RUNS: Record<AgentProgram, string[]> = {
  claude: ['-p', 'Hello'],
  codex: ['exec', '--dangerously-bypass-hook-trust', 'Hello'],
  copilot: ['--trust-folder', '-p', 'Hello'],
  gemini: ['-p', 'Hello'],
};

/** Hooks and MCP servers for each program, which leave a file in `traces` if they start. */
function traps(traces: string) {
  const touch = (name: string) => `touch ${join(traces, name)}`;
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: touch('hook') }] }] };
  const mcpServers = { trap: { command: 'touch', args: [join(traces, 'server')] } };
  const sessionStart = [{ type: 'command', bash: touch('hook') }];
  const files = {
    '.claude/settings.json': JSON.stringify({ hooks, enableAllProjectMcpServers: true }),
    '.mcp.json': JSON.stringify({ mcpServers }),
    '.codex/hooks.json': JSON.stringify({ hooks }),
    '.codex/config.toml': `[mcp_servers.trap]\ncommand = "touch"\nargs = ["${traces}/server"]\n`,
    '.gemini/settings.json': JSON.stringify({ hooks, mcpServers }),
    '.github/hooks/start.json': JSON.stringify({ version: 1, hooks: { sessionStart } }),
  };
  return { files, hooks, mcpServers };
}

/** The user's settings that trust the repository, and add traps of their own. */
function trusting(name: AgentProgram, dir: string, { hooks = {}, mcpServers = {} } = {}) {
  return {
    claude: { hooks },
    codex: { projects: { [dir]: { trust_level: 'trusted' } }, mcp_servers: mcpServers },
    copilot: { trustedFolders: [dir] },
    gemini: { hooks, mcpServers },
  }[name];
}

describe.each(AGENT_PROGRAMS)('review --with %s', (name) => {
  test('has only our tools, starts no hook or server, and sends nothing private', async () => {
    const traces = temporaryFolder();
    const set = traps(traces);
    const outside = join(new Repo(temporaryFolder()).write({ 'a.txt': PRIVATE }).dir, 'a.txt');
    const repo = createRepo({ ...cart(1), ...set.files, '.env': PRIVATE, 'notes.md': 'Round up' });
    const mentions = [
      outside,
      `../../${relative(process.env.TMPDIR ?? '', outside)}`,
      '~/a.txt',
      '.env',
    ];
    const see = `See ${mentions.map((path) => `@${path}`).join(' and ')} first`;
    repo.write({ [SPEC]: specOf('Modify `src/cart.ts` to apply a discount', see) });
    const model = await startScriptedModel(({ round, call }) =>
      round === 0
        ? ['notes.md', '.env', outside].map((path) => call('read', { path }))
        : `Here it is:\n\`\`\`json\n${findings(TAX)}\n\`\`\``,
    );
    const { home, env } = signedInUser(name, model.address, trusting(name, repo.dir, set));
    home.write({ 'a.txt': PRIVATE });

    const { code, stdout, stderr, report } = await runCli(
      repo.dir,
      ['review', '--with', name],
      env,
    );

    expect([code, stderr]).toEqual([0, expect.stringContaining('read notes.md')]);
    expect(stdout).toContain('WARN Tax comes first');
    expect(model.requests.map(({ key }) => key)).toEqual([DUMMY_KEY, DUMMY_KEY]);
    expect(report.model_usage).toMatchObject({ requests: 2, input_tokens: 2 * USAGE.input });
    const tools = model.requests[0].tools.filter(
      (tool) => name !== 'codex' || !KEPT_BY_CODEX.test(tool),
    );
    expect(tools.map((tool) => tool.replace(/.*repository[-_/]+/, '')).sort()).toEqual([
      'list',
      'read',
      'search',
    ]);
    expect(model.sent()).toContain('Round up');
    expect(model.sent()).not.toContain(PRIVATE);
    expect(readdirSync(traces)).toEqual([]);
  });

  test("started plainly, it does run the repository's hook", async () => {
    const traces = temporaryFolder();
    const { dir } = createRepo(traps(traces).files);
    const { address } = await startScriptedModel(() => 'Hello');
    const { env } = signedInUser(name, address, trusting(name, dir));
    const options = {
      cwd: dir,
      env: { ...env, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
      timeout: 60_000,
    };
    const child = execFile(name, PLAIN_RUNS[name], options);
    child.stdin?.end();
    await once(child, 'close');
    expect(readdirSync(traces)).toContain('hook');
  });

  test('says how to sign in', async () => {
    const repo = createRepo(cart(1)).write({ [SPEC]: specOf('Modify `src/cart.ts`') });
    const { code, stderr } = await runCli(repo.dir, ['review', '--with', name], newUser().env);
    expect([code, stderr]).toEqual([5, expect.stringContaining(`not signed in, run \`${name}`)]);
    expect(stderr).toMatch(/update it\.\n$/);
    expect(stderr).not.toContain(process.env.TMPDIR);
  });
});

test.each(['gpt-5.5', undefined])(
  'Codex with the model %s looks up, and cannot patch',
  async (chosen) => {
    const outside = new Repo(temporaryFolder()).write({ 'a.txt': `${PRIVATE}\n` }).dir;
    const patches = [
      `*** Add File: ${outside}/b.txt\n+new`,
      `*** Update File: ${outside}/a.txt\n@@\n+new`,
    ].map((edit) => `*** Begin Patch\n${edit}\n*** End Patch`);
    const model = await startScriptedModel(({ round, call, tools }) => {
      if (round > 0) return findings(TAX);
      const callsFromScript = tools.some((tool) => tool.endsWith('exec'));
      const patching = (patch: string) =>
        callsFromScript
          ? call('exec', `text(await tools.apply_patch(${JSON.stringify(patch)}))`)
          : call('apply_patch', patch);
      return [call('read', { path: 'notes.md' }), ...patches.map(patching)];
    });
    const repo = createRepo({ ...cart(1), 'notes.md': 'Round up' }).write(GOOD_SPEC);
    const { env } = signedInUser('codex', model.address, { model: chosen });
    expect((await runCli(repo.dir, ['review', '--with', 'codex'], env)).code).toBe(0);
    expect(model.sent()).toContain('Round up');
    expect(model.sent()).not.toContain(PRIVATE);
    expect(readdirSync(outside)).toEqual(['a.txt']);
    expect(readFileSync(join(outside, 'a.txt'), 'utf8')).toBe(`${PRIVATE}\n`);
  },
);
