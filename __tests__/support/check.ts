import { join } from 'node:path';
import type { InspectionRequest } from '../../src/engine/inspection.js';
import { createRedactor } from '../../src/core/redaction.js';
import { inspect } from '../../src/engine/session.js';
import { loadSettings } from '../../src/engine/settings.js';
import { loadGrammars } from '../../src/integrations/grammars.js';
import { BUNDLES } from './bundle.js';
import { MemoryRepo } from './memory.js';
import { createRepo, type Files, type Repo } from './repo.js';
import { repositoryOf } from './repository.js';

export const grammars = loadGrammars(join(BUNDLES, 'grammars'));

export interface CheckOptions {
  /** As a user would write them. */
  settings?: object;
  request?: Partial<InspectionRequest>;
}

export interface Scenario extends CheckOptions {
  /** Commits on `main` before `base`. */
  earlier?: Files[];
  /** The last commit on `main` before the branch leaves it. */
  base: Files;
  /** The branch's first commit, and its second. */
  branch: Files;
  next?: Files;
  /** A commit on `main` after that. */
  later?: Files;
}

export function settingsOf(settings: object = {}) {
  return loadSettings(async (path) =>
    path === '.github/pre-gauntlet.yml' ? JSON.stringify(settings) : undefined,
  );
}

async function checkCommits(repository, [base, head]: string[], options: CheckOptions) {
  const settings = await settingsOf(options.settings);
  const inspection = await inspect({
    settings,
    repository,
    base: { name: 'main', commit: base },
    head: { name: 'work', commit: head },
    grammars,
    redact: createRedactor({ secrets: [], patterns: settings.redaction_patterns }),
    now: new Date(),
    ...options.request,
  });
  const of = (rule: string) => inspection.concerns.filter((concern) => concern.rule === rule);
  return {
    ...inspection,
    /** The concerns of one rule. */
    of,
    /** "SEVERITY RULE subject" for each warning and blocker, staleness aside. */
    all: inspection.concerns
      .filter(({ severity, rule }) => severity !== 'INFO' && !rule.startsWith('GIT_STALE'))
      .map(({ severity, rule, subject }) => `${severity} ${rule} ${subject}`),
    /** "SEVERITY subject" for each concern of one rule. */
    raised: (rule: string) => of(rule).map(({ severity, subject }) => `${severity} ${subject}`),
  };
}

/** Checks the repository's `HEAD` against `main`, in this process. */
export async function checkRepo(repo: Repo, options: CheckOptions = {}) {
  const commits = repo.git('rev-parse', 'main', 'HEAD').split('\n');
  return { ...(await checkCommits(repositoryOf(repo), commits, options)), repo };
}

/** Checks a scenario in a real repository, which the test can go on with. */
export function check({ earlier = [], base, branch, next, later, ...options }: Scenario) {
  const repo = createRepo();
  for (const files of [...earlier, base]) repo.save(files, 'Start');
  repo.branch('work').save(branch, 'Write the spec');
  if (next) repo.save(next);
  if (later) repo.commitOn('main', later, 'Move on');
  return checkRepo(repo, options);
}

/** Checks a scenario in memory, which takes a few milliseconds. */
export function checkFiles({ earlier = [], base, branch, next, later, ...options }: Scenario) {
  const repo = new MemoryRepo();
  const onto = (parent: string | null, commits: (Files | undefined)[]) =>
    commits.reduce((tip, files) => (files ? repo.commit(tip, files) : tip), parent);
  const fork = onto(null, [...earlier, base]);
  return checkCommits(repo.open(), [onto(fork, [later]), onto(fork, [branch, next])], options);
}
