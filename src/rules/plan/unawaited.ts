import { flatMapAsync } from '../../core/group.js';
import { neededFiles } from '../../facts/claims/file.js';
import { neededPaths } from '../../facts/claims/need.js';
import { usesInCode } from '../../facts/claims/use.js';
import type { Resolved } from '../../facts/claims/claim.js';
import type { Context } from '../../facts/context.js';
import { inOnePhase, planName } from '../../spec/plan/plan.js';
import type { Finding } from '../rule.js';
import type { PlacedPlan } from './plans.js';
import { type Pending, wavesOf } from './waves.js';

function findingsOf({ claim, resolution }: Resolved, own: Pending, all: Pending[]): Finding[] {
  const writers = resolution.is === 'planned' ? (resolution.writers ?? []) : [];
  const makers = writers.filter(({ does }) => does !== 'edits');
  const isTooLate = (plan: PlacedPlan): boolean =>
    own.parallel.some((it) => it.plan === plan) ||
    (inOnePhase(own.plan, plan) && (plan.wave ?? 0) > (own.plan.wave ?? 0));
  const late = new Map(all.flatMap(({ plan }) => (isTooLate(plan) ? [[plan.path, plan]] : [])));
  const creation = makers.find(({ does }) => does === 'adds');
  const creator = creation && late.get(creation.by.spec);
  if (!creator || !makers.every(({ by }) => late.has(by.spec))) return [];
  return [
    {
      spec: own.plan.path,
      at: claim.at,
      subject: creation.name,
      path: creation.name,
      title: `\`${creation.name}\` is not there yet when this plan runs`,
      message: `This plan is in wave ${own.plan.wave ?? 0} and needs \`${creation.name}\`, which \`${planName(creator)}\` creates in wave ${creator.wave ?? 0}.`,
      remedy: `Add that plan to \`depends_on\`, and move this one to a later wave.`,
      cause: creation.name,
      atMost: 'WARN',
    },
  ];
}

/** What a plan needs, and only a plan that it does not wait for creates. */
export async function unawaitedFiles({ ask, specs }: Context): Promise<Finding[]> {
  const pending = await ask(wavesOf);
  return flatMapAsync(pending.length > 1 ? pending : [], async (own) => {
    const spec = specs.find(({ document }) => document.path === own.plan.path);
    if (!spec) return [];
    const claims: Resolved[][] = await Promise.all([
      ask(neededFiles)(spec),
      ask(neededPaths)(spec),
      ask(usesInCode)(spec),
    ]);
    return claims.flat().flatMap((resolved) => findingsOf(resolved, own, pending));
  });
}
