import type { Settings } from '../../config/settings.js';
import { once } from '../../core/once.js';
import type { PullRequest } from '../../core/ports/github.js';
import type { Grammars } from '../../core/ports/grammars.js';
import type { FileChange, Repository, Revision } from '../../core/ports/repository.js';
import { createRedactor, type Redact } from '../../core/redaction.js';
import type { InspectionRequest } from '../../engine/inspection.js';
import { loadSettings } from '../../engine/settings.js';
import { requireMergeBase } from '../../facts/git/collect.js';
import { branchName } from '../../facts/git/position.js';
import { settingsIn, settingsText } from '../../repo/settings-files.js';
import { snapshotAt } from '../../repo/snapshot.js';
import type { Debated, Subject } from '../run.js';
import { check } from './check.js';
import { holdDebate } from './debate.js';
import type { Build, RunCache } from './run-cache.js';
import { settingsForRepair } from './settings.js';
import { relevanceOf, uncheckedSubject } from './unchecked.js';

interface SubjectOptions {
  secrets: string[];
  grammars: Grammars;
  /** A sweep fetches every head anyway, so asking the API first would only cost requests. */
  isSweep: boolean;
}

/** What `head` changed since it left `base`. */
async function changesSince(
  repository: Repository,
  base: Revision,
  head: string,
): Promise<FileChange[]> {
  return repository.diff(await requireMergeBase(repository, base, head), head, 'without-renames');
}

/** Finds out what there is to check of a pull request, by the cheapest way. */
export class Subjects {
  private readonly now = new Date();
  private readonly patterns = new Set<string>();
  private readonly debates = new Map<number, Debated>();

  constructor(
    private readonly cache: RunCache,
    private readonly options: SubjectOptions,
  ) {}

  /** With the patterns of all the settings that were read so far. */
  readonly redact: Redact = (text) =>
    createRedactor({ secrets: this.options.secrets, patterns: [...this.patterns] })(text);

  private readonly settingsAt = once(async (commit: string) => {
    const files = await snapshotAt((await this.cache.checkout()).repository, commit);
    return loadSettings(settingsIn(files), this.cache.inputs.configPath);
  });

  async of(pullRequest: PullRequest, queueBase?: Revision): Promise<Subject> {
    // Git can tell all that the API cannot, such as invalid settings or a diff too large to list.
    const unchecked = this.options.isSweep
      ? null
      : await this.byApi(pullRequest, queueBase).catch(() => null);
    return unchecked ?? this.byGit(pullRequest, queueBase);
  }

  /** Most pull requests have nothing to check, and get their status without a fetch. Null for others. */
  private async byApi(pullRequest: PullRequest, queueBase?: Revision): Promise<Subject | null> {
    const { github } = this.cache;
    const { configPath } = this.cache.inputs;
    const ref = queueBase?.commit ?? pullRequest.base;
    const settings = await loadSettings(
      async (path) => settingsText(path, await github.fileAt(ref, path)),
      configPath,
    );
    if (!settings.enabled) return this.unchecked(settings, 'none');
    const changes = await github.changedFiles(pullRequest);
    const relevance = changes && relevanceOf(pullRequest, changes, settings, configPath);
    return relevance === 'none' ? this.unchecked(settings, relevance) : null;
  }

  private unchecked(settings: Settings, relevance: Subject['relevance']): Subject {
    const patterns = settings.redaction_patterns;
    for (const pattern of patterns) this.patterns.add(pattern);
    const redact = createRedactor({ secrets: this.options.secrets, patterns });
    return uncheckedSubject(settings, relevance, redact);
  }

  private async byGit(pullRequest: PullRequest, queueBase?: Revision): Promise<Subject> {
    const { cache } = this;
    const { configPath } = cache.inputs;
    const { grammars, isSweep } = this.options;
    const checkout = await cache.checkout();
    const { repository } = checkout;
    const head = pullRequest.head.commit;
    const target = queueBase ?? (await cache.tipOf(pullRequest.base));
    await checkout.fetchCommits(queueBase ? [head, queueBase.commit] : [head]);

    const changes = await changesSince(repository, target, head);
    const settings = await this.settingsAt(target.commit).catch((error: unknown) =>
      settingsForRepair(error, { repository, base: target.commit, changes }, configPath),
    );
    const below = pullRequest.below ? await cache.tipOf(pullRequest.below) : undefined;
    const own = below ? await changesSince(repository, below, head) : changes;
    const unchecked = this.unchecked(settings, relevanceOf(pullRequest, own, settings, configPath));
    if (!settings.enabled || unchecked.relevance === 'none') return unchecked;

    const branch = settings.base_branch ? branchName(settings.base_branch) : pullRequest.base;
    const facts = {
      settings,
      configPath,
      repository,
      redact: unchecked.redact,
      base: queueBase ?? (await cache.tipOf(branch)),
      below,
      head: pullRequest.head,
      description: pullRequest.description,
      grammars,
      now: this.now,
    };
    if (isSweep && unchecked.relevance === 'spec') await cache.fetchDrift(pullRequest.base, facts);
    const request = { ...facts, openPlans: () => cache.plansBeside(pullRequest, facts) };
    return this.checkable(unchecked, request, cache.buildOf(queueBase?.commit ?? branch, facts));
  }

  private checkable(unchecked: Subject, request: InspectionRequest, build: Build): Subject {
    const { cache, debates } = this;
    const { base, settings } = request;
    return {
      ...unchecked,
      check: (memo, allowance) => check(cache, { ...request, memo }, build, allowance),
      async debate(command, comment, memo) {
        if (!settings.model) return unchecked.debate(command, comment, memo);
        const model = cache.model(settings.model);
        const debated =
          debates.get(comment) ??
          (await holdDebate({ ...request, runner: build.runner, memo, model }, command));
        debates.set(comment, debated);
        return debated;
      },
      baseHasMoved: () => cache.hasMoved(base),
    };
  }
}
