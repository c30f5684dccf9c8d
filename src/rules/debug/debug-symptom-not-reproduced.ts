import { affectsBuild, isAttachment, isSourceCode } from '../../core/file-kinds.js';
import { reproductionsOf } from '../../facts/baseline/reproduce.js';
import type { Context } from '../../facts/context.js';
import type { Position } from '../../facts/git/position.js';
import type { Reproduction } from '../../facts/remembered.js';
import type { Finding, Rule } from '../rule.js';

/** Of untracked files only programs count, since a working tree collects all sorts. */
function changesCode({ branchChanges, workingTree }: Position): boolean {
  return (
    branchChanges.some(
      ({ status, path }) => affectsBuild(path) && !(status === 'A' && isAttachment(path)),
    ) ||
    (workingTree?.uncommitted.some(isSourceCode) ?? false)
  );
}

function report(
  { spec, outcome, detail, fingerprint }: Reproduction,
  { specs, position }: Context,
): Finding {
  const line = specs.find(({ document }) => document.path === spec)?.document.keyLines.get('repro');
  const place = { spec, subject: spec, line, fingerprint: `${outcome} ${fingerprint}` };
  const ranOnBranchCode = position.workingTree !== null && changesCode(position);
  if (outcome === 'not-run') {
    return {
      ...place,
      title: 'The symptom was not verified',
      message: `\`repro\` could not be run. ${detail}`,
      remedy: 'Check `repro` and `repro_prefixes`, or reproduce the symptom by hand.',
      atMost: 'WARN',
    };
  }
  const doubt = ranOnBranchCode ? " It ran with this branch's own code, which may be the fix." : '';
  return {
    ...place,
    title: 'The symptom does not reproduce',
    message: `\`repro\` ran, and did not show the fault that the spec investigates.${doubt}`,
    remedy: 'Correct `repro` or `symptom`. If the fault is gone, set `status: resolved`.',
    evidence: [{ type: 'COMMAND_OUTPUT', source: 'repro', excerpt: detail }],
    atMost: ranOnBranchCode ? 'WARN' : undefined,
  };
}

export const debugSymptomNotReproduced: Rule = {
  name: 'DEBUG_SYMPTOM_NOT_REPRODUCED',
  category: 'DOC_TYPE',
  severity: 'BLOCKER',
  standing: 'measures',
  phase: 'commands',
  docs: {
    summary: "A debug spec's `repro` ran and did not show the symptom.",
    description:
      "Front matter `repro` is a list of arguments that starts with one of `repro_prefixes`. Its output must hold `symptom`; with no `symptom`, it must fail. The rule only warns if the command could not be run, or ran with the branch's own code. It is silent for a resolved spec.",
    wrong: 'repro: [npm, test]\nsymptom: total is NaN     (the tests pass)',
    right: 'repro: [npm, test, --, cart]\nsymptom: total is NaN',
  },
  check: async (context) =>
    (await context.ask(reproductionsOf))
      .filter(({ outcome }) => outcome !== 'reproduced')
      .map((reproduction) => report(reproduction, context)),
};
