import { execFile } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { topLevelFiles } from '../../../scripts/plugin.js';
import type { AgentProgram } from '../../../src/core/ports/model.js';
import { BUNDLES, bundlePath } from '../../support/bundle.js';
import { createRepo, temporaryFolder } from '../../support/repo.js';
import { cart } from '../../support/shop.js';
import { type ModelRequest, startScriptedModel } from './model.js';
import { DUMMY_KEY, signedInUser } from './programs.js';
import type { Turn } from './protocols.js';

export type SetUp = 'the plugin' | 'init --agents' | 'both';
export type Step = (request: ModelRequest, place: { repo: string; home: string }) => Turn;

const PLUGIN = 'pre-gauntlet@pre-gauntlet';

/** The commands of docs/agents.md. */
const INSTALL: Record<AgentProgram, (source: string) => string[][]> = {
  claude: (source) => [['plugin', 'install', '--marketplace', source, 'pre-gauntlet']],
  codex: (source) => [
    ['plugin', 'marketplace', 'add', source],
    ['plugin', 'add', PLUGIN],
  ],
  copilot: (source) => [
    ['plugin', 'marketplace', 'add', source],
    ['plugin', 'install', PLUGIN],
  ],
  gemini: (source) => [['extensions', 'install', source, '--consent']],
};

/** What a clone has for the agents, in a folder whose name needs quotes. */
function copyOfProject() {
  const folder = join(temporaryFolder(), 'our clone');
  for (const path of Object.keys(topLevelFiles())) cpSync(path, join(folder, path));
  cpSync(BUNDLES, join(folder, 'dist'), { recursive: true });
  return folder;
}

/** A user who trusts a repository, and has set up a program whose model takes these steps. */
export async function installedIn(name: AgentProgram, setUp: SetUp, steps: Step[]) {
  const repo = createRepo(cart(1));
  /** Without the requests for a title and the like, which offer hardly a tool. */
  const requests: string[] = [];
  const model = await startScriptedModel((request) => {
    if (request.tools.length <= 1) return 'Aside';
    const step = steps[requests.push(request.body) - 1];
    return step?.(request, { repo: repo.dir, home: home.dir }) ?? 'One request too many';
  });
  const trust = name === 'codex' ? { projects: { [repo.dir]: { trust_level: 'trusted' } } } : {};
  const { home, env } = signedInUser(name, model.address, trust);
  env.GEMINI_CLI_TRUST_WORKSPACE = 'true';
  // Or Claude Code would offer our tools only after a search.
  env.ENABLE_TOOL_SEARCH = 'false';
  home.write({
    '.copilot/config.json': JSON.stringify({ trustedFolders: [repo.dir] }),
    '.claude.json': JSON.stringify({
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)] },
      projects: {
        [repo.dir]: { hasTrustDialogAccepted: true, enabledMcpjsonServers: ['pre-gauntlet'] },
      },
    }),
  });

  // Only the plugin works in a subfolder with every program.
  const cwd = setUp === 'the plugin' ? join(repo.dir, 'src') : repo.dir;
  function run(program: string, args: string[]) {
    const running = promisify(execFile)(program, args, { cwd, env, timeout: 100_000 });
    running.child.stdin.end();
    return running;
  }

  if (setUp !== 'init --agents') {
    for (const args of INSTALL[name](copyOfProject())) await run(name, args);
  }
  if (setUp !== 'the plugin') {
    symlinkSync(bundlePath('cli'), join(home.dir, 'pre-gauntlet'));
    env.PATH += delimiter + home.dir;
    // Copilot also runs the hooks of Claude Code.
    await run('pre-gauntlet', ['init', '--agents', name, 'claude']);
  }
  return { repo, home, cwd, env, requests, run };
}
