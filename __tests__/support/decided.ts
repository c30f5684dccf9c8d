import { startGitHub } from './github/github.js';
import { findings, startModel } from './model-server.js';
import type { Files } from './repo.js';
import { BAD_SPEC, cart, GOOD_SPEC, IGNORE, SETTINGS, SPEC, specOf } from './shop.js';

/** A comment by someone with write access, or a commit on base or on the branch. */
type Step = string | { base: Files } | { branch: Files };

interface Story {
  base?: Files;
  branch: Files;
  steps: Step[];
  /** What the model finds, in the form of the release. */
  review?: object[];
}

const ORDER = 'Modify `src/cart.ts` to apply a discount';
const featureOf = (...tasks: string[]) =>
  Object.fromEntries(
    ['spec', 'plan', 'tasks'].map((name) => [
      `specs/001-discounts/${name}.md`,
      `${specOf(...tasks)}\nThis is the ${name}.\n`,
    ]),
  );
const planOf = (number: string, wave: number) => ({
  [`.planning/phases/03-cart/03-${number}-PLAN.md`]: `---\nphase: 03-cart\nwave: ${wave}\ndepends_on: []\nfiles_modified: [src/cart.ts]\n---\n\nPlan ${number}.\n`,
});

export const MANY = Array.from({ length: 250 }, (_, index) => `src/parts/part${index}.ts`);
export const ordering = (paths: string[]) => ({
  [SPEC]: specOf(...paths.map((path) => `Modify \`${path}\``)),
});
const manyAt = (value: number) =>
  Object.fromEntries(MANY.map((path, index) => [path, `export const n${index} = ${value};\n`]));

const DRIFT = { base: cart(2) };
const FEATURE = featureOf(ORDER);
const CONFLICT = { ...planOf('01', 1), ...planOf('02', 1) };
const BROKEN = {
  [SETTINGS]: JSON.stringify({ build_command: ['sh', 'build.sh'] }),
  'build.sh': 'echo "error: no such type"; exit 2',
};

const REVIEWED = {
  model: { provider: 'openai', name: 'm' },
  severity: { MODEL_FINDING: 'BLOCKER' },
};
const TAX = { message: 'See the rate.', path: 'src/cart.ts', code_quote: 'TAX_RATE' };

/** Pull requests that are blocked, and then pass by a decision. */
export const STORIES: Record<string, Story> = {
  'drift-ack': { branch: GOOD_SPEC, steps: [DRIFT, '/align ack the rate is no matter'] },
  'drift-ignore': { branch: GOOD_SPEC, steps: [DRIFT, IGNORE] },
  'drift-fix': { branch: GOOD_SPEC, steps: [DRIFT, { base: cart(1) }, '/align fix'] },
  'drift-update': {
    branch: GOOD_SPEC,
    steps: [DRIFT, { branch: { [SPEC]: specOf(`${ORDER} at the new rate`) } }, '/align update'],
  },
  'feature-ack': { branch: FEATURE, steps: [DRIFT, '/align ack'] },
  'feature-ignore': { branch: FEATURE, steps: [DRIFT, IGNORE] },
  'feature-update': {
    branch: FEATURE,
    steps: [DRIFT, '/align update', { branch: featureOf(`${ORDER} at the new rate`) }],
  },
  'missing-ignore': { branch: BAD_SPEC, steps: [IGNORE] },
  'missing-update': { branch: BAD_SPEC, steps: ['/align update', { branch: GOOD_SPEC }] },
  'build-ignore': { base: BROKEN, branch: GOOD_SPEC, steps: [IGNORE] },
  'build-fix': {
    base: BROKEN,
    branch: GOOD_SPEC,
    steps: [{ base: { 'build.sh': 'true' } }, '/align fix'],
  },
  'plan-ignore': { branch: CONFLICT, steps: [IGNORE] },
  'plan-fix': { branch: CONFLICT, steps: [{ branch: planOf('02', 2) }, '/align fix'] },
  'review-ignore': {
    base: { [SETTINGS]: JSON.stringify(REVIEWED) },
    branch: GOOD_SPEC,
    steps: [IGNORE],
    review: [
      { severity: 'BLOCKER', title: 'Tax first', spec_quote: 'apply a discount', ...TAX },
      { severity: 'WARNING', title: 'Rounding', spec_quote: 'Modify', ...TAX },
    ],
  },
  'overflow-ignore': { branch: ordering(MANY), steps: [IGNORE] },
  'overflow-ack': {
    base: manyAt(1),
    branch: ordering(MANY),
    steps: [{ base: manyAt(2) }, '/align ack'],
  },
};

/** Opens the story's pull request. Dates are fixed, so that its commits always get the same hashes. */
export async function openStory({ base, branch, review = [] }: Story) {
  const github = await startGitHub({});
  const { repo } = github.state;
  repo.date = '2026-12-01T12:00:00Z';
  repo.write({ ...cart(1), ...base }).git('add', '--all');
  repo.git('commit', '--quiet', '--amend', '--reset-author', '--message', 'Start');
  const pull = github.open(branch);
  const commit = (step: Exclude<Step, string>) =>
    'base' in step ? github.push(step.base) : pull.push(step.branch);
  const { settings } = await startModel({ Reviewer: [findings(...review)] }, 'openai');
  return { github, pull, commit, options: { env: { OPENAI_BASE_URL: settings.base_url } } };
}

export function recordingOf(name: string) {
  return new URL(`../fixtures/decisions-2ae7d1a/${name}.json`, import.meta.url);
}
