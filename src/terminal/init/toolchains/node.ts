import * as z from 'zod/mini';
import { parseJson } from '../../../core/json.js';
import type { ProjectFiles } from '../project.js';
import { isMainlyJavaScript } from './main-language.js';
import type { DetectedBuild, WorkflowStep } from './toolchain.js';

/** A type check comes first: it is quicker than a build, and needs no secrets. */
const SCRIPTS = ['typecheck', 'type-check', 'check-types', 'check:types', 'build', 'compile'];
const NEEDS_MORE = /\b(next|nuxt|nuxi|gatsby|docker|dotenv|doppler|migrate)\b|--watch|--env-file/;
/** The major version of pnpm that writes each version of the lock file. */
const PNPM_OF_LOCK: Partial<Record<string, string>> = { '5': '7', '6': '8' };
const DOWNLOADS = {
  npm: ['~/.npm/_cacache'],
  // The second is where pnpm's set-up action moves it.
  pnpm: ['~/.local/share/pnpm/store', '~/setup-pnpm/node_modules/.bin/store'],
  yarn: ['~/.cache/yarn', '~/.yarn/berry/cache'],
  bun: ['~/.bun/install/cache'],
};

const manifestSchema = z.object({
  scripts: z._default(z.record(z.string(), z.string()), {}),
  packageManager: z._default(z.string(), ''),
});

interface Manager {
  name: keyof typeof DOWNLOADS;
  install: string[];
  steps: WorkflowStep[];
}

async function managerOf(project: ProjectFiles, declared: string): Promise<Manager> {
  const [, name, version] = /^(\w+)@([\d.]+)/.exec(declared) ?? [];
  const uses = (manager: string, ...locks: string[]): boolean =>
    name ? name === manager : locks.some((lock) => project.has(lock));
  if (uses('pnpm', 'pnpm-lock.yaml')) {
    const lock = /^lockfileVersion: '?(\d+)/.exec(await project.read('pnpm-lock.yaml'))?.[1] ?? '';
    const inputs = { version: version ?? PNPM_OF_LOCK[lock] ?? '10' };
    const steps = [{ uses: 'pnpm/action-setup@v6', with: inputs }];
    // In CI, pnpm and Yarn 2 keep to the lock file without a flag.
    return { name: 'pnpm', install: ['install'], steps };
  }
  if (uses('yarn', 'yarn.lock')) {
    const isClassic = (await project.read('yarn.lock')).includes('# yarn lockfile v1');
    const install = isClassic ? ['install', '--frozen-lockfile'] : ['install'];
    return { name: 'yarn', install, steps: version ? [{ run: 'corepack enable' }] : [] };
  }
  if (uses('bun', 'bun.lock', 'bun.lockb')) {
    return { name: 'bun', install: ['install'], steps: [{ uses: 'oven-sh/setup-bun@v2' }] };
  }
  const isLocked = project.has('package-lock.json') || project.has('npm-shrinkwrap.json');
  return { name: 'npm', install: [isLocked ? 'ci' : 'install'], steps: [] };
}

export async function node(project: ProjectFiles): Promise<DetectedBuild | null> {
  const manifest = parseJson(await project.read('package.json'), manifestSchema);
  const script = SCRIPTS.find((name) => manifest?.scripts[name]);
  if (!manifest || !script) return null;
  const manager = await managerOf(project, manifest.packageManager);
  const pinned = (await project.read('.nvmrc')) || (await project.read('.node-version'));
  const version = /^v?(\d[\d.]*|lts\/\S+)/.exec(pinned)?.[1] ?? '24';
  const needs = NEEDS_MORE.exec(manifest.scripts[script] ?? '')?.[0];
  return {
    steps: [{ uses: 'actions/setup-node@v6', with: { 'node-version': version } }, ...manager.steps],
    downloads: DOWNLOADS[manager.name],
    setup: [manager.name, ...manager.install],
    command: [manager.name, 'run', script],
    doubt: isMainlyJavaScript(project)
      ? needs && `the script uses \`${needs}\`, so it may need secrets or services, or never end`
      : 'it builds only the JavaScript of a project in another language',
  };
}
