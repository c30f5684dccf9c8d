import type { Concern } from '../../src/core/concern.js';
import { createRedactor } from '../../src/core/redaction.js';
import type { Inspection } from '../../src/engine/inspection.js';
import { openSession } from '../../src/engine/session.js';
import { defaultSettings } from '../../src/engine/settings.js';
import { openRepository } from '../../src/integrations/git/repository.js';
import type { Git } from '../../src/integrations/git/run.js';
import { grammars } from '../accuracy/clone.js';
import { contentsReader } from './contents.js';
import type { Language } from './languages.js';
import { planOf, workOf } from './plan.js';
import { type Fault, FAULTS, plant, type Planted, sitesOf } from './plant.js';

const PLAN = 'docs/plans/2000-01-01-trial.md';

export interface Outcome {
  plan: string;
  /** The warnings and blockers of the sound plan. */
  falseFindings: Concern[];
  /** `why` is the check's own answer on the wrong name. */
  faults: (Planted & { fault: Fault; isCaught: boolean; why: string })[];
}

export interface Trials {
  run(commit: string, language: Language, plants: number): Promise<Outcome>;
  close(): void;
}

function findingsOf({ concerns }: Inspection): Concern[] {
  return concerns.filter(({ severity, spec }) => severity !== 'INFO' && spec === PLAN);
}

function answerOn(name: string, { resolved, concerns }: Inspection): string {
  if (concerns.some(({ subject }) => subject.includes(name))) return 'only a note';
  const answer = resolved.find(({ claim }) => claim.name.includes(name))?.resolution;
  if (answer?.is === 'planned') return `planned at line ${answer.by.line}`;
  return answer ? `${answer.is}${'why' in answer ? `: ${answer.why}` : ''}` : 'no claim';
}

/** Checks commits of one repository, each as a plan on its parent. */
export function openTrials(git: Git): Trials {
  const session = openSession(openRepository(git));
  const contentsOf = contentsReader(git);
  const settings = { ...defaultSettings(), related_files: false };

  async function run(commit: string, language: Language, count: number): Promise<Outcome> {
    const about = await git(['log', '-1', '--format=%H %cI', `${commit}^`]);
    const [parent = '', date = ''] = about.toString().trim().split(' ');
    const check = (text: string): Promise<Inspection> =>
      session.check({
        ...{ settings, grammars, now: new Date(date), drafts: [{ path: PLAN, text }] },
        base: { name: 'base', commit: parent },
        head: { name: 'head', commit: parent },
        redact: createRedactor({ secrets: [], patterns: [] }),
      });
    const work = await workOf(git, commit, language);
    const contents = await contentsOf(parent, language);
    const plan = planOf(work, language);
    const isTaken = (name: string): boolean =>
      contents.hasWord(name) || contents.hasPath(name) || plan.includes(name);

    const outcome: Outcome = { plan, falseFindings: findingsOf(await check(plan)), faults: [] };
    for (const fault of FAULTS) {
      const sites = sitesOf(fault, work.added, language, contents);
      for (const { added, planted } of plant(work.added, sites, { seed: commit, count, isTaken })) {
        const inspection = await check(planOf({ ...work, added }, language));
        const isCaught = findingsOf(inspection).some(({ subject, title }) =>
          `${subject} ${title}`.includes(planted.wrong),
        );
        const why = answerOn(planted.wrong, inspection);
        outcome.faults.push({ ...planted, fault, isCaught, why });
      }
    }
    return outcome;
  }

  return {
    run,
    close: () => {
      session.close();
    },
  };
}
