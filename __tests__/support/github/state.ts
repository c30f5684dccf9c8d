import { spawnSync } from 'node:child_process';
import { deserialize, serialize } from 'node:v8';
import { GIT_ENV, type Repo } from '../repo.js';

export const BOT = 'github-actions[bot]';

export type Role = 'admin' | 'maintain' | 'write' | 'triage' | 'read';
export type Scope = 'contents' | 'statuses' | 'checks' | 'pull-requests' | 'issues';
export type Permissions = Partial<Record<Scope, 'read' | 'write'>>;

export interface Pull {
  number: number;
  author: string;
  title: string;
  body: string | null;
  state: 'open' | 'closed';
  merged: boolean;
  draft: boolean;
  fork: boolean;
  head: { ref: string; sha: string };
  /** As on GitHub, `sha` does not follow the base branch. */
  base: { ref: string; sha: string };
  labels: string[];
  /** For a layer of a stack; `base` is the trunk. */
  stack?: { id: number; base: { ref: string } };
  locked?: boolean;
  updated_at: string;
}

export interface Status {
  id: number;
  sha: string;
  state: 'pending' | 'success' | 'failure' | 'error';
  context: string;
  description: string | null;
  target_url: string | null;
  creator: { login: string };
  created_at: string;
  updated_at: string;
}

export interface Annotation {
  path: string;
  start_line: number;
  end_line: number;
  annotation_level: 'failure' | 'warning' | 'notice';
  title?: string;
  message: string;
  raw_details?: string;
}

export interface CheckRun {
  id: number;
  name: string;
  head_sha: string;
  external_id?: string;
  status: string;
  conclusion?: string;
  output: { title?: string; summary?: string; text?: string; annotations: Annotation[] };
  /** The token that made it. */
  token: string;
}

export interface Comment {
  id: number;
  pull: number;
  author: string;
  body: string;
  reactions: { id: number; login: string; content: string }[];
  created_at: string;
  updated_at: string;
}

export interface LineComment extends Pick<Comment, 'id' | 'pull' | 'author' | 'body'> {
  path: string;
  line: number;
}

/** GitHub's times have whole seconds. */
export function timestamp(time = Date.now()) {
  return new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');
}

/** Everything that GitHub knows about one repository. */
export class State {
  readonly fullName = 'acme/shop';
  url = '';
  /** Everyone else can only read. */
  readonly roles = new Map<string, Role>([
    ['admin', 'admin'],
    ['maintainer', 'maintain'],
    ['writer', 'write'],
    ['author', 'write'],
    ['triager', 'triage'],
  ]);
  /** The labels that exist. */
  readonly labels = new Set(['adversary:pass', 'adversary:pending']);
  readonly tokens = new Map<string, Permissions>();
  readonly pulls: Pull[] = [];
  /** Oldest first, as are check runs and comments. */
  readonly statuses: Status[] = [];
  readonly checkRuns: CheckRun[] = [];
  comments: Comment[] = [];
  readonly lineComments: LineComment[] = [];
  readonly rateLimit = { limit: 1000, remaining: 1000 };
  /** What git's server says that it can do. */
  capabilities?: Buffer;
  private lastId = 1000;

  /** `repo` is served as it is. */
  constructor(readonly repo: Repo) {}

  /** A copy that shares the git repository, for runs that only read it. */
  copy() {
    const { repo, ...data } = this;
    return Object.assign(new State(repo), deserialize(serialize(data)));
  }

  nextId() {
    return ++this.lastId;
  }

  commitOf(revision: string) {
    // Nearly every request names a head, and a process for each would slow the tests.
    if (this.pulls.some(({ head }) => head.sha === revision)) return revision;
    try {
      return this.repo.git('rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`);
    } catch {
      return undefined;
    }
  }

  fileAt(revision: string, path: string) {
    const args = ['cat-file', 'blob', `${revision}:${path}`];
    const { status, stdout } = spawnSync('git', args, { cwd: this.repo.dir, env: GIT_ENV });
    return status === 0 ? stdout : undefined;
  }

  addComment(pull: number, author: string, body: string) {
    const now = timestamp();
    const times = { created_at: now, updated_at: now };
    const comment: Comment = { id: this.nextId(), pull, author, body, reactions: [], ...times };
    this.comments.push(comment);
    return comment;
  }

  /** An edit always shows, even within the second in which the comment was written. */
  editComment(comment: Comment, body: string) {
    comment.body = body;
    comment.updated_at = timestamp(Math.max(Date.now(), Date.parse(comment.created_at) + 1000));
  }

  addStatus(sha: string, fields: Pick<Status, 'state'> & Partial<Status>) {
    const status: Status = {
      id: this.nextId(),
      sha,
      context: 'default',
      description: null,
      target_url: null,
      creator: { login: BOT },
      created_at: timestamp(),
      updated_at: timestamp(),
      ...fields,
    };
    this.statuses.push(status);
    return status;
  }

  /** The one that counts for each context, whatever its letter case. */
  latestStatuses(sha: string) {
    const all = this.statuses.filter((status) => status.sha === sha);
    return [...new Map(all.map((status) => [status.context.toLowerCase(), status])).values()];
  }

  /** Moves all that has happened into the past, since the Action's clock cannot be set. */
  elapse(minutes: number) {
    const earlier = (time: string) => timestamp(Date.parse(time) - minutes * 60_000);
    for (const item of [...this.statuses, ...this.comments]) {
      item.created_at = earlier(item.created_at);
      item.updated_at = earlier(item.updated_at);
    }
  }
}
