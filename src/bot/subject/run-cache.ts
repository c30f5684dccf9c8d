import { mkdir } from 'node:fs/promises';
import type { ModelSettings, Settings } from '../../config/settings.js';
import { lazy, once } from '../../core/once.js';
import type { Catalogue, PullRequest } from '../../core/ports/github.js';
import { InfraError, messageOf } from '../../core/errors.js';
import type { Grammars } from '../../core/ports/grammars.js';
import type { Model } from '../../core/ports/model.js';
import type { FileChange } from '../../core/ports/repository.js';
import type { Runner } from '../../core/ports/runner.js';
import type { InspectionRequest } from '../../engine/inspection.js';
import { type Checkout, createCheckout, type Remote } from '../../integrations/git/checkout.js';
import { connectModel, modelKeyOf } from '../../integrations/model.js';
import { childEnvironment, createRunner } from '../../integrations/process.js';
import { readEntries } from '../../repo/snapshot.js';
import { collectOpenPlans, type OpenPlan } from '../../rules/lifecycle/open-plans.js';
import { createSpecReader } from '../../spec/reader.js';
import type { BaseTip } from '../run.js';

type BaseRequest = Pick<InspectionRequest, 'repository' | 'settings' | 'base'>;

const NO_TOOLCHAIN =
  'An earlier step of the workflow failed, so no command was run. Repair that step, then comment `/align check`.';

export interface RunCacheOptions {
  /** Outside the workspace. It is created when the clone is. */
  folder: string;
  remote: Remote;
  env: NodeJS.ProcessEnv;
  catalogue: Catalogue;
  grammars: Grammars;
  modelKey: string;
  toolchainFailed: boolean;
}

/** Like `once`, but the caller chooses the key. */
function remembered<Value>(known: Map<string, Value>, key: string, make: () => Value): Value {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}

/** The costly things of a run. Each is made when it is first needed, and then shared. */
export class RunCache {
  private readonly tips = new Map<string, Promise<string>>();
  private readonly builds = new Map<string, Runner>();
  private readonly merges = new Map<string, Promise<Runner | null>>();
  private readonly plans = new Map<string, Promise<OpenPlan[]>>();
  private readonly drifts = new Map<string, Promise<unknown>>();

  constructor(readonly options: RunCacheOptions) {}

  readonly checkout = lazy(async (): Promise<Checkout> => {
    const { folder, remote, env } = this.options;
    await mkdir(folder, { mode: 0o700 }).catch((error: unknown) => {
      throw new InfraError(`Make the runner's temporary folder writable. ${messageOf(error)}`);
    });
    return createCheckout(folder, remote, env);
  });

  /** Remembers its answers, so that a run which starts over does not pay for them again. */
  readonly reviewer = once((settings: ModelSettings): Model => once(this.model(settings)));

  model(settings: ModelSettings): Model {
    return connectModel(settings, this.options.env, this.options.modelKey);
  }

  /** As last fetched. */
  async tipOf(name: string): Promise<BaseTip> {
    const checkout = await this.checkout();
    return { name, commit: await remembered(this.tips, name, () => checkout.fetchBranch(name)) };
  }

  async hasMoved({ name, commit }: BaseTip): Promise<boolean> {
    this.tips.delete(name);
    return (await this.tipOf(name)).commit !== commit;
  }

  /** The tips of `branch` and of the branches that its merge queue has made, by name. */
  async queueOf(branch: string): Promise<Map<string, string>> {
    return (await this.checkout()).listBranches([branch, `gh-readonly-queue/${branch}/*`]);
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

  /** Requests with the same `key` share one checkout, and the results of its commands. */
  runnerOn({ base: { commit }, settings }: BaseRequest, key: string): Runner {
    const checkOut = async (): Promise<string> =>
      (await this.checkout()).checkOut(commit, settings);
    return remembered(this.builds, key, () => this.runnerIn(checkOut, settings));
  }

  /** Null if the two conflict. */
  runnerOnMerge({ base, settings }: BaseRequest, head: string): Promise<Runner | null> {
    return remembered(this.merges, `${base.name} ${head}`, async () => {
      const root = await (await this.checkout()).checkOutMerge(base.commit, head, settings);
      return root === null ? null : this.runnerIn(() => Promise.resolve(root), settings);
    });
  }

  /** What the other open pull requests plan, but for those with the same head or in the same stack. */
  async plansBeside(own: PullRequest, request: BaseRequest): Promise<OpenPlan[]> {
    const related = (await this.options.catalogue.openPullRequests())
      .filter(
        ({ head, stack }) => head.commit === own.head.commit || (stack && stack === own.stack),
      )
      .map(({ number }) => number);
    const plans = await this.openPlans(own.base, request);
    return plans.filter(
      ({ pullRequest }) => ![own.number, ...related].includes(pullRequest.number),
    );
  }

  /** Of all the open pull requests into `branch`. */
  private openPlans(branch: string, request: BaseRequest): Promise<OpenPlan[]> {
    return remembered(this.plans, `${branch} ${request.base.commit}`, async () => {
      const open = await this.options.catalogue.openPullRequests();
      const fetched = await this.fetchHeads(open.filter(({ base }) => base === branch));
      const heads = fetched.map(({ number, url, head }) => ({ number, url, head: head.commit }));
      return collectOpenPlans({ ...request, reader: createSpecReader(request.settings) }, heads);
    });
  }

  /** Fetches at once the files that those plans name and base changed, to save a fetch for each. */
  fetchDrift(branch: string, request: BaseRequest): Promise<unknown> {
    const { repository, base } = request;
    return remembered(this.drifts, `${branch} ${base.commit}`, async () => {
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
      return readEntries({ repository }, versions, 0);
    });
  }

  /** Checks out at the first command, and runs no command twice. */
  private runnerIn(checkOut: () => Promise<string>, { model }: Settings): Runner {
    // With the runner's default tools, neither a pass nor a failure would say anything about base.
    if (this.options.toolchainFailed) return () => Promise.reject(new InfraError(NO_TOOLCHAIN));
    const modelKey = modelKeyOf(model, this.options.env, this.options.modelKey);
    const env = childEnvironment(this.options.env, { modelKey, hasInputs: true });
    const runner = lazy(async () => createRunner({ root: await checkOut(), env }));
    const results = new Map<string, ReturnType<Runner>>();
    return (command) => {
      const key = JSON.stringify({ ...command, watchFor: command.watchFor?.map(String) });
      return remembered(results, key, async () => (await runner())(command));
    };
  }
}
