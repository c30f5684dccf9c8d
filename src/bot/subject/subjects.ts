import { requireMergeBase } from '../../collectors/position.js';
import type { PullRequest } from '../../core/ports/github.js';
import type { InspectionRequest } from '../../engine/inspection.js';
import { once } from '../../core/once.js';
import { branchName } from '../../collectors/position-type.js';
import { createRedactor, type Redact } from '../../core/redaction.js';
import type { Settings } from '../../config/settings.js';
import type { Debated, Subject } from '../run.js';
import { holdDebate } from './debate.js';
import { check } from './check.js';
import { uncheckedSubject, relevanceOf } from './unchecked.js';
import { settingsAt, settingsByApi, settingsForRepair } from './settings.js';
import type { BaseTip, RunCache } from './run-cache.js';

export interface SubjectOptions {
  configPath: string | undefined;
  secrets: string[];
  now: Date;
  /** A sweep fetches every head anyway, so asking the API first would only cost requests. */
  isSweep: boolean;
  /** A merge group's base, in place of the tip of the pull request's. */
  fixedBase?: BaseTip;
}

/** Finds out what there is to check of a pull request, by the cheapest way. */
export class Subjects {
  private readonly patterns = new Set<string>();
  private readonly debates = new Map<number, Debated>();

  constructor(
    private readonly cache: RunCache,
    private readonly options: SubjectOptions,
  ) {}

  /** With the patterns of all the settings that were read so far. */
  readonly redact: Redact = (text) =>
    createRedactor({ secrets: this.options.secrets, patterns: [...this.patterns] })(text);

  private readonly settingsAt = once(async (commit: string) =>
    settingsAt((await this.cache.checkout()).repository, commit, this.options.configPath),
  );

  async of(pullRequest: PullRequest): Promise<Subject> {
    // Git can tell all that the API cannot, such as invalid settings or a diff too large to list.
    const quiet = this.options.isSweep
      ? null
      : await this.quietByApi(pullRequest).catch(() => null);
    return quiet ?? this.byGit(pullRequest);
  }

  /** Most pull requests have nothing to check, and get their status without a fetch. */
  private async quietByApi(pullRequest: PullRequest): Promise<Subject | null> {
    const { configPath, fixedBase } = this.options;
    const { catalogue } = this.cache.options;
    const ref = fixedBase?.commit ?? pullRequest.base;
    const settings = await settingsByApi(catalogue, ref, configPath);
    if (!settings.enabled) return this.quiet(settings, 'none');
    const changes = await catalogue.changedFiles(pullRequest.number);
    const isQuiet = changes && relevanceOf(pullRequest, changes, settings, configPath) === 'none';
    return isQuiet ? this.quiet(settings, 'none') : null;
  }

  private quiet(settings: Settings, relevance: Subject['relevance']): Subject {
    const patterns = settings.redaction_patterns;
    for (const pattern of patterns) this.patterns.add(pattern);
    return uncheckedSubject(
      settings,
      relevance,
      createRedactor({ secrets: this.options.secrets, patterns }),
    );
  }

  private async byGit(pullRequest: PullRequest): Promise<Subject> {
    const { cache } = this;
    const { configPath, fixedBase } = this.options;
    const checkout = await cache.checkout();
    const { repository } = checkout;
    const head = pullRequest.head.commit;
    const target = fixedBase ?? (await cache.tipOf(pullRequest.base));
    await checkout.fetchCommits(fixedBase ? [head, fixedBase.commit] : [head]);

    const mergeBase = await requireMergeBase(repository, target, head);
    const changes = await repository.diff(mergeBase, head, 'without-renames');
    const settings = await this.settingsAt(target.commit).catch((error: unknown) =>
      settingsForRepair(error, { repository, base: target.commit, changes }, configPath),
    );
    const quiet = this.quiet(settings, relevanceOf(pullRequest, changes, settings, configPath));
    if (!settings.enabled || quiet.relevance === 'none') return quiet;

    const branch = settings.base_branch ? branchName(settings.base_branch) : pullRequest.base;
    return this.checkable(pullRequest, quiet, {
      settings,
      configPath,
      repository,
      redact: quiet.redact,
      base: fixedBase ?? (await cache.tipOf(branch)),
      head: pullRequest.head,
      description: pullRequest.description,
      grammars: cache.options.grammars,
      now: this.options.now,
    });
  }

  private checkable(pullRequest: PullRequest, quiet: Subject, facts: InspectionRequest): Subject {
    const { cache, debates, options } = this;
    const { base, head, settings } = facts;
    const request: InspectionRequest = {
      ...facts,
      runner: cache.runnerOn(facts),
      openPlans: async () =>
        (await cache.openPlans(pullRequest.base, facts)).filter(
          (plan) =>
            plan.pullRequest.number !== pullRequest.number && plan.pullRequest.head !== head.commit,
        ),
    };
    return {
      ...quiet,
      async check(memo, allowance) {
        if (options.isSweep) await cache.fetchDrift(pullRequest.base, facts);
        return check(cache, { ...request, memo }, allowance);
      },
      async debate(command, comment, memo) {
        if (!settings.model) return quiet.debate(command, comment, memo);
        const model = cache.model(settings.model);
        const debated =
          debates.get(comment) ?? (await holdDebate({ ...request, memo, model }, command));
        debates.set(comment, debated);
        return debated;
      },
      baseHasMoved: () => cache.hasMoved(base),
    };
  }
}
