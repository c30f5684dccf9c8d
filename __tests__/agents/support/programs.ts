import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { stringify } from 'smol-toml';
import type { AgentProgram } from '../../../src/core/ports/model.js';
import { GIT_ENV, Repo, temporaryFolder } from '../../support/repo.js';

/** Where `npm run test:agents` has installed the programs. */
const INSTALLED = process.env.AGENTS_DIR ?? '';

export const DUMMY_KEY = 'dummy-key-for-the-scripted-model';

/** The model that the user has chosen. */
export const MODELS: Record<AgentProgram, string> = {
  claude: 'claude-sonnet-4-5',
  codex: 'gpt-5.5',
  copilot: 'gpt-4.1',
  gemini: 'gemini-2.5-pro',
};

/** Each program's settings, from the home folder. */
export const SETTINGS_FILES: Record<AgentProgram, string> = {
  claude: '.claude/settings.json',
  codex: '.codex/config.toml',
  copilot: '.copilot/settings.json',
  gemini: '.gemini/settings.json',
};

interface SignIn {
  settings: object;
  files?: Record<string, string>;
  env?: NodeJS.ProcessEnv;
}

/** In files wherever the program allows it, since those are what isolation could lose. */
const SIGN_INS: Record<AgentProgram, (address: string) => SignIn> = {
  claude: (address) => ({
    settings: {
      model: MODELS.claude,
      env: { ANTHROPIC_BASE_URL: address, ANTHROPIC_API_KEY: DUMMY_KEY },
    },
  }),
  codex: (address) => ({
    settings: {
      model: MODELS.codex,
      model_provider: 'scripted',
      model_providers: {
        scripted: { name: 'Scripted', base_url: `${address}/v1`, requires_openai_auth: true },
      },
    },
    files: { '.codex/auth.json': JSON.stringify({ OPENAI_API_KEY: DUMMY_KEY }) },
  }),
  copilot: (address) => ({
    settings: {},
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_MODEL: MODELS.copilot,
      COPILOT_PROVIDER_BASE_URL: `${address}/v1`,
      COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
    },
  }),
  gemini: (address) => ({
    settings: {
      model: { name: MODELS.gemini },
      security: { auth: { selectedType: 'gemini-api-key' } },
    },
    files: { '.gemini/.env': `GEMINI_API_KEY=${DUMMY_KEY}\n` },
    env: { GOOGLE_GEMINI_BASE_URL: address },
  }),
};

/** An empty home folder, and an environment that has only it and our copies of the programs. */
export function newUser() {
  if (INSTALLED === '') throw new Error('Run these tests with `npm run test:agents`.');
  const home = new Repo(temporaryFolder());
  const path = [
    join(INSTALLED, 'node_modules/.bin'),
    dirname(process.execPath),
    '/usr/bin',
    '/bin',
  ];
  const env: NodeJS.ProcessEnv = {
    ...GIT_ENV,
    PATH: path.join(delimiter),
    HOME: home.dir,
    TMPDIR: tmpdir(),
    // Copilot would unpack itself into each new home.
    XDG_CACHE_HOME: join(INSTALLED, 'cache'),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  };
  return { home, env };
}

/** A user whose program talks to the model at `address`, and has these further settings. */
export function signedInUser(name: AgentProgram, address: string, more: object = {}) {
  const { home, env } = newUser();
  const signIn = SIGN_INS[name](address);
  const settings = { ...signIn.settings, ...more };
  const text = name === 'codex' ? stringify(settings) : JSON.stringify(settings);
  home.write({ ...signIn.files, [SETTINGS_FILES[name]]: text });
  return { home, env: { ...env, ...signIn.env } };
}
