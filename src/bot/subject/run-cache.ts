import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Settings } from '../../config/settings.js';
import { InfraError, messageOf } from '../../core/errors.js';
import { lazy, once } from '../../core/once.js';
import type { GitHub, PullRequest } from '../../core/ports/github.js';
import type { Model, ModelSettings } from '../../core/ports/model.js';
import type { FileChange, Revision } from '../../core/ports/repository.js';
import type { CommandRequest, Runner } from '../../core/ports/runner.js';
import type { InspectionRequest } from '../../engine/inspection.js';
import type { Memo } from '../../engine/memo.js';
import { collectOpenPlans, type OpenPlan } from '../../facts/open-plans.js';
import { connectAgent } from '../../integrations/agents/index.js';
import { type Checkout, createCheckout, type Remote } from '../../integrations/git/checkout.js';
import { connectModel, modelKeyOf } from '../../integrations/model.js';
import { childEnvironment, createRunner } from '../../integrations/process.js';
import { readEntries } from '../../repo/snapshot.js';
import { createSpecReader } from '../../spec/reader.js';
import { type Inputs, requestedAgent } from '../inputs.js';
import { commandText } from './command-results.js';

type BaseRequest = Pick<InspectionRequest, 'repository' | 'settings' | 'base'>;

/** Runs commands in a checkout of `commit`, and their results hold for no other. */
export interface Build {
  commit: string;
  runner: Runner;
}

/** Of one base in one run. */
const MAX_BUILDS = 2;

const NO_TOOLCHAIN =
  'An earlier step of the workflow failed, so no command was run. Repair that step, then comment `/align check`.';

const byBranchAndTip = ([branch, { base }]: [string, BaseRequest]): string =>
  `${branch} ${base.commit}`;

/** The costly things of a run. Each is made when it is first needed, and then shared. */
export class RunCache {
  private readonly folder = join(
    process.env.RUNNER_TEMP ?? tmpdir(),
    `pre-gauntlet-${randomUUID()}`,
  );
  private readonly tips = new Map<string, string>();
  private readonly builds = new Map<string, Build[]>();

  constructor(
    readonly github: GitHub,
    readonly inputs: Inputs,
    private readonly remote: Remote,
  ) {}

  readonly checkout = lazy(async (): Promise<Checkout> => {
    await mkdir(this.folder, { mode: 0o700 }).catch((error: unknown) => {
      throw new InfraError(`Make the runner's temporary folder writable. ${messageOf(error)}`);
    });
    return createCheckout(this.folder, this.remote, process.env);
  });

  /** A build may leave files that cannot be removed; the runner clears its folder after the job. */
  clear(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true }).catch(() => undefined);
  }

  /** By head and base, so that a run which starts over does not pay for them again. */
  readonly reviews = new Map<string, Memo['reviews']>();

  model(settings: ModelSettings): Model {
    return connectModel(settings, process.env, this.inputs.modelKey);
  }

  /** The input `review-with` comes before the settings' model. */
  reviewer({ model }: Settings): Pick<InspectionRequest, 'agent' | 'model'> {
    const agent = requestedAgent(this.inputs);
    if (!agent) return { model: model ? this.model(model) : undefined };
    // An update would undo the workflow's pin.
    const own = { COPILOT_GITHUB_TOKEN: this.inputs.token, COPILOT_AUTO_UPDATE: 'false' };
    return { agent, model: connectAgent(agent, { ...process.env, ...own }) };
  }

  /** As last fetched. */
  async tipOf(name: string): Promise<Revision> {
    const commit = this.tips.get(name) ?? (await (await this.checkout()).fetchBranch(name));
    this.tips.set(name, commit);
    return { name, commit };
  }

  async hasMoved({ name, commit }: Revision): Promise<boolean> {
    this.tips.delete(name);
    return (await this.tipOf(name)).commit !== commit;
  }

  /** In one fetch; one by one only if that fails. Gives the pull requests whose head it got. */
  async fetchHeads(pullRequests: PullRequest[]): Promise<PullRequest[]> {
    if (pullRequests.length === 0) return [];
    const checkout = await this.checkout();
    const gets = (some: PullRequest[]): Promise<boolean> =>
      checkout.fetchCommits(some.map(({ head }) => head.commit)).then(
        () => true,
        () => false,
      );
    if (await gets(pullRequests)) return pullRequests;
    const fetched = [];
    for (const one of pullRequests) if (await gets([one])) fetched.push(one);
    return fetched;
  }

  /**
   * The build of base's tip, which all requests with the same `key` share. A busy base never stops,
   * so after a few tips the last build stands in for the later ones.
   */
  buildOf(key: string, { base: { commit }, settings }: BaseRequest): Build {
    const builds = this.builds.get(key) ?? [];
    const known = builds.find((build) => build.commit === commit) ?? builds[MAX_BUILDS - 1];
    if (known) return known;
    const checkOut = async (): Promise<string> =>
      (await this.checkout()).checkOut(commit, settings);
    const build = { commit, runner: this.runnerIn(checkOut, settings) };
    this.builds.set(key, [...builds, build]);
    return build;
  }

  /** Null if the two conflict. */
  readonly runnerOnMerge = once(
    async (head: string, { base, settings }: BaseRequest): Promise<Runner | null> => {
      const root = await (await this.checkout()).checkOutMerge(base.commit, head, settings);
      return root === null ? null : this.runnerIn(() => Promise.resolve(root), settings);
    },
    ([head, { base }]) => `${head} ${base.commit}`,
  );

  /** What the other open pull requests plan, but for those with the same head or in the same stack. */
  async plansBeside(own: PullRequest, request: BaseRequest): Promise<OpenPlan[]> {
    const isRelated = ({ number, head, stack }: PullRequest): boolean =>
      number === own.number || head.commit === own.head.commit || (!!stack && stack === own.stack);
    const related = (await this.github.openPullRequests()).filter(isRelated);
    const plans = await this.openPlans(own.base, request);
    return plans.filter(
      (plan) => !related.some(({ number }) => number === plan.pullRequest.number),
    );
  }

  /** Of all the open pull requests into `branch`. */
  private readonly openPlans = once(async (branch: string, request: BaseRequest) => {
    const open = await this.github.openPullRequests();
    const fetched = await this.fetchHeads(open.filter(({ base }) => base === branch));
    const heads = fetched.map(({ number, url, head }) => ({ number, url, head: head.commit }));
    return collectOpenPlans({ ...request, reader: createSpecReader(request.settings) }, heads);
  }, byBranchAndTip);

  /** Fetches at once the files that those plans name and base changed, to save a fetch for each. */
  readonly fetchDrift = once(async (branch: string, request: BaseRequest) => {
    const { repository, base } = request;
    const drifted: FileChange[] = [];
    for (const { pullRequest, paths } of await this.openPlans(branch, request)) {
      const from = (await repository.mergeBase(base.commit, pullRequest.head)) ?? base.commit;
      const changes = await repository.diff(from, base.commit, 'without-renames');
      const planned = new Set(paths);
      drifted.push(...changes.filter(({ path }) => planned.has(path)));
    }
    const versions = drifted.flatMap(({ path, before, after }) =>
      [before, after].map((entry) => ({ path, entry })),
    );
    await readEntries({ repository }, versions, 0);
  }, byBranchAndTip);

  /** Checks out at the first command, and runs no command twice. */
  private runnerIn(checkOut: () => Promise<string>, { model }: Settings): Runner {
    // With the runner's default tools, neither a pass nor a failure would say anything about base.
    if (this.inputs.toolchainFailed) return () => Promise.reject(new InfraError(NO_TOOLCHAIN));
    const modelKey = modelKeyOf(model, process.env, this.inputs.modelKey);
    const env = childEnvironment(process.env, { modelKey, hasInputs: true });
    const runner = lazy(async () => createRunner({ root: await checkOut(), env }));
    return once(
      async (command: CommandRequest) => (await runner())(command),
      ([command]) => commandText(command),
    );
  }
}
