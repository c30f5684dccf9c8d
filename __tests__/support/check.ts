import { join } from 'node:path';
import type { InspectionRequest } from '../../src/engine/inspection.js';
import { createRedactor } from '../../src/core/redaction.js';
import { inspect } from '../../src/engine/inspect.js';
import { loadSettings } from '../../src/engine/settings.js';
import { loadGrammars } from '../../src/integrations/grammars.js';
import { BUNDLES } from './bundle.js';
import { createRepo, type Files, type Repo } from './repo.js';
import { repositoryOf } from './repository.js';

const grammars = loadGrammars(join(BUNDLES, 'grammars'));

export interface CheckOptions {
  /** As a user would write them. */
  settings?: object;
  request?: Partial<InspectionRequest>;
}

export interface Scenario extends CheckOptions {
  /** The files on `main` when the branch leaves it. */
  base: Files;
  /** The branch's one commit. */
  branch: Files;
  /** A commit on `main` after that. */
  later?: Files;
}

export function settingsOf(settings: object = {}) {
  return loadSettings(async (path) =>
    path === '.github/pre-gauntlet.yml' ? JSON.stringify(settings) : undefined,
  );
}

/** Inspects the repository's `HEAD` against `main`, in this process. */
export async function checkRepo(repo: Repo, options: CheckOptions = {}) {
  const settings = await settingsOf(options.settings);
  const [base, head] = repo.git('rev-parse', 'main', 'HEAD').split('\n');
  const inspection = await inspect({
    settings,
    repository: repositoryOf(repo),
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
    repo,
    /** The concerns of one rule. */
    of,
    /** "SEVERITY subject" for each concern of one rule. */
    raised: (rule: string) => of(rule).map(({ severity, subject }) => `${severity} ${subject}`),
  };
}

export function check({ base, branch, later, ...options }: Scenario) {
  const repo = createRepo(base).branch('work');
  repo.commit(branch, 'Write the spec');
  if (later) repo.commitOn('main', later, 'Move on');
  return checkRepo(repo, options);
}
