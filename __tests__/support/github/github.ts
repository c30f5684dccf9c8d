import type { Server } from 'node:http';
import { createRepo, type Files, type Repo } from '../repo.js';
import { type GitHubEvent, pushEvent } from './events.js';
import { PullRequest } from './pull-request.js';
import { runAction, type RunOptions } from './runner.js';
import { serve } from './server.js';
import { State, timestamp } from './state.js';
import { isRest, isWrite, Traffic } from './traffic.js';

export interface PullOptions {
  /** By default `author`, who may write; from a fork, `contributor`, who may not. */
  author?: string;
  fork?: boolean;
  draft?: boolean;
  base?: string;
  branch?: string;
  title?: string;
  body?: string;
  labels?: string[];
  /** The commit that the branch starts from; base's tip if unset. */
  from?: string;
}

/** A GitHub on loopback with one repository. */
export class GitHub {
  constructor(
    readonly state: State,
    readonly traffic: Traffic,
    private readonly server: Server,
  ) {}

  /** Opens a pull request of one commit or, with null, of `from` as it is. */
  open(files: Files | null, options: PullOptions = {}) {
    const { fork = false, draft = false, base = 'main', labels = [] } = options;
    const number = this.state.pulls.length + 1;
    const sha = this.tipOf(base);
    const pull = new PullRequest(this, {
      ...{ number, fork, draft, labels },
      author: options.author ?? (fork ? 'contributor' : 'author'),
      title: options.title ?? 'Add a spec',
      body: options.body ?? null,
      state: 'open',
      merged: false,
      head: { ref: options.branch ?? `work-${number}`, sha: options.from ?? sha },
      base: { ref: base, sha },
      updated_at: timestamp(),
    });
    this.state.pulls.push(pull.data);
    pull.rewrite((repo) => files && repo.save(files, `Write spec ${number}`));
    return pull;
  }

  /** Opens a pull request onto `below`, and makes the two a stack. */
  stack(below: PullRequest, files: Files) {
    const pull = this.open(files, { base: below.data.head.ref });
    below.data.stack ??= { id: this.state.nextId(), base: { ref: below.data.base.ref } };
    pull.data.stack = below.data.stack;
    return pull;
  }

  /** Commits on a branch, which starts from `main` if it is new. Gives the event. */
  push(files: Files, { branch = 'main', message = 'Move on' } = {}) {
    const ref = `refs/heads/${branch}`;
    const before = this.state.commitOf(ref) ?? this.tipOf('main');
    const after = this.move([ref], before, (repo) => repo.save(files, message));
    return pushEvent(branch, before, after);
  }

  /** Checks out `from`, lets `work` make commits, and points `refs` at the result. */
  move(refs: string[], from: string, work: (repo: Repo) => unknown) {
    const { repo } = this.state;
    repo.git('switch', '--quiet', '--detach', from);
    work(repo);
    const sha = repo.git('rev-parse', 'HEAD');
    for (const ref of refs) repo.git('update-ref', ref, sha);
    return sha;
  }

  tipOf(branch: string) {
    return this.state.repo.git('rev-parse', `refs/heads/${branch}`);
  }

  statusOf(sha: string, context = 'Pre-Gauntlet') {
    return this.state.latestStatuses(sha).find((status) => status.context === context);
  }

  /** Throws if the Action broke GitHub's schemas or limits, even where it carried on. */
  async run(event: GitHubEvent, options: RunOptions = {}) {
    const { requests, mistakes } = this.traffic;
    const start = requests.length;
    const result = await runAction(this.state, event, options);
    if (mistakes.length > 0) throw new Error(mistakes.splice(0).join('\n'));
    const made = requests.slice(start);
    return {
      ...result,
      requests: made.filter(isRest),
      writes: made.filter(isWrite),
      fetches: made.filter(({ operation }) => operation === 'git/fetch').length,
    };
  }

  stop() {
    this.server.close().closeAllConnections();
  }
}

/** The repository has these files in one commit on `main`. */
export function startGitHub(files: Files) {
  return startGitHubWith(new State(createRepo(files)));
}

export async function startGitHubWith(state: State) {
  const traffic = new Traffic();
  return new GitHub(state, traffic, await serve(state, traffic));
}
