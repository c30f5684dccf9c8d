import { type Cache, createCache } from '../core/cache.js';
import type { Concern } from '../core/concern.js';
import type { Repository } from '../core/ports/repository.js';
import { startStopwatch } from '../core/stopwatch.js';
import { openContext } from '../facts/context.js';
import { groundTruthOf } from '../facts/ground-truth.js';
import { relatedOf } from '../facts/related.js';
import { openSources, type Sources } from '../facts/sources.js';
import { progressOf } from '../facts/work/progress.js';
import { unnamedChanges, workOf } from '../facts/work/work.js';
import { reviewOf } from '../model/review/review.js';
import { withGatheredReads } from '../repo/gather.js';
import { RULES_OF_AUDIT, RULES_OF_STAGE } from '../rules/index.js';
import type { Rule } from '../rules/rule.js';
import { type Audit, type AuditOptions, auditSpecs } from './audit/audit.js';
import { type EngineContext, inOrder, runRules } from './concerns.js';
import type { Inspection, InspectionRequest } from './inspection.js';
import { nextMemo } from './next-memo.js';
import { loadSettings } from './settings.js';

/** Checks of one repository. They share its git processes, and a bounded cache of files and parses. */
export interface Session {
  /** The costly half of a check: from a base and a head to concerns. */
  check: (request: Omit<InspectionRequest, 'repository'>) => Promise<Inspection>;
  /** Which unfinished specs of base have rotted. The head must be base. */
  audit(request: Omit<InspectionRequest, 'repository'>, options: AuditOptions): Promise<Audit>;
  close(): void;
}

export function openSession(objects: Repository): Session {
  const repository = withGatheredReads(objects);
  const cache = createCache();
  return {
    check: (request) => runCheck({ ...request, repository }, cache),
    audit: (request, options) => runAudit({ ...request, repository }, options, cache),
    close: repository.release,
  };
}

/** A session of one check. */
export async function inspect(request: InspectionRequest): Promise<Inspection> {
  const session = openSession(request.repository);
  try {
    return await session.check(request);
  } finally {
    session.close();
  }
}

function engineContext(sources: Sources, request: InspectionRequest): Promise<EngineContext> {
  return openContext(sources, { request, raised: [], lowered: [], loadSettings });
}

async function runAudit(
  request: InspectionRequest,
  options: AuditOptions,
  cache: Cache,
): Promise<Audit> {
  const sources = await openSources(request, cache);
  return auditSpecs(sources, { ...options, now: request.now }, async (named) => {
    const context = await engineContext(sources, { ...request, ...named });
    const concerns = inOrder(await runRules(RULES_OF_AUDIT, context));
    const notChecked = context.gaps.map((gap) => request.redact(`${gap.title}. ${gap.message}`));
    return { concerns, notChecked };
  });
}

async function runCheck(request: InspectionRequest, cache: Cache): Promise<Inspection> {
  const lap = startStopwatch();
  const sources = await openSources(request, cache);
  const git = lap();
  const context = await engineContext(sources, request);
  const rules = RULES_OF_STAGE[context.stage];
  const inPhase = (wanted?: Rule['phase']): Promise<Concern[]> =>
    runRules(
      rules.filter(({ phase }) => phase === wanted),
      context,
    );

  const [ofFiles] = await Promise.all([inPhase(), context.ask(relatedOf)]);
  const files = lap();
  const ofCommands = await inPhase('commands');
  const build = lap();
  const earlier = [...ofFiles, ...ofCommands];
  context.raised.push(
    ...inOrder(earlier).filter((it) => it.severity !== 'INFO' || it.ignoredInline),
  );
  const concerns = inOrder([...earlier, ...(await inPhase('last'))]);
  const work = await context.ask(workOf);
  const change = {
    ...(await context.ask(groundTruthOf)),
    review: await context.ask(reviewOf),
    work,
    unnamed: unnamedChanges(context, work),
  };
  return {
    change,
    merged: context.merged,
    concerns,
    progress: context.ask(progressOf),
    resolved: context.resolved,
    lowered: context.lowered,
    redact: request.redact,
    memo: await nextMemo(context, concerns),
    timings: { git, files, build, total: git + files + build + lap() },
  };
}
