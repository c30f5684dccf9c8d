import { planName } from '../../spec/plan/plan.js';
import { quotedLine } from '../evidence.js';
import type { Finding, Rule } from '../rule.js';
import { type Pending, wavesOf } from './waves.js';

/** Each plan adds a line of exports to such a file, which git merges or a person does in a moment. */
const BARREL = /(^|\/)(index\.[cm]?[jt]s|__init__\.py|mod\.rs|lib\.rs)$/;

function conflict(path: string, own: Pending, rivals: Pending[]): Finding {
  const all = [own, ...rivals];
  const names = rivals.map(({ plan }) => `\`${planName(plan)}\``).join(', ');
  const isShared = all.every(({ zoneOf }) => zoneOf(path)?.access === 'SHARED');
  const isUnlisted = all.some(({ listed }) => !listed.has(path));
  const isLoose = isShared || isUnlisted || all.some(({ plan }) => plan.carriedOut);
  return {
    subject: path,
    path,
    spec: own.plan.path,
    line: own.files.get(path),
    title: `Plans of one wave change \`${path}\``,
    message: `This plan and ${names} run at the same time in wave ${own.plan.wave ?? 0}, and each changes \`${path}\`.`,
    remedy:
      'Give the file to one plan, or move one to a later wave and add the other to its `depends_on`.',
    evidence: all.map(({ plan, files }) => quotedLine(plan, files.get(path) ?? 1)),
    fingerprint: rivals.map(({ plan }) => plan.path).join('\n'),
    lapses: true,
    atMost: BARREL.test(path) ? 'INFO' : isLoose ? 'WARN' : undefined,
  };
}

export const planWaveConflict: Rule = {
  name: 'PLAN_WAVE_CONFLICT',
  category: 'DOC_TYPE',
  severity: 'BLOCKER',
  standing: 'certain',
  docs: {
    summary: 'Two plans that run at the same time change one source file.',
    description:
      'Plans of one phase and wave run in parallel unless one depends on the other. Folders, globs, prose and manifests do not count, nor does a plan that has already run. Nothing runs in parallel where the `config.json` of GSD turns off `parallelization` or `use_worktrees`. It is a warning for a file that all of the plans declare SHARED or that only the text of a task orders changed, and a note for a file of exports such as `index.ts` or a plan that is carried out.',
    wrong:
      '# 03-01-PLAN.md\nwave: 1\nfiles_modified: [src/cart.ts]\n\n# 03-02-PLAN.md\nwave: 1\nfiles_modified: [src/cart.ts]',
    right: '# 03-02-PLAN.md\nwave: 2\ndepends_on: [03-01]\nfiles_modified: [src/cart.ts]',
  },
  async check({ ask }) {
    return (await ask(wavesOf))
      .filter(({ plan }) => plan.checked)
      .flatMap((own) =>
        [...own.files.keys()].flatMap((path) => {
          const rivals = own.parallel.filter(({ files }) => files.has(path));
          const isReportedLater = rivals.some(
            ({ plan }) => plan.checked && plan.path > own.plan.path,
          );
          return rivals.length === 0 || isReportedLater ? [] : conflict(path, own, rivals);
        }),
      );
  },
};
