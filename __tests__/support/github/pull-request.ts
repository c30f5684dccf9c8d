import type { Files, Repo } from '../repo.js';
import { commentEvent, mergeGroupEvent, pullRequestEvent, workflowRunEvent } from './events.js';
import type { GitHub } from './github.js';
import type { RunOptions } from './runner.js';
import { BOT, type Comment, type Pull, timestamp } from './state.js';

const MARKER = '<!-- pre-gauntlet -->';

/** What people do to a pull request, and what they see on it. Each deed gives its event. */
export class PullRequest {
  constructor(
    private readonly github: GitHub,
    readonly data: Pull,
  ) {}

  get number() {
    return this.data.number;
  }

  get head() {
    return this.data.head.sha;
  }

  get labels() {
    return this.data.labels;
  }

  /** The required check. */
  get status() {
    return this.github.statusOf(this.head);
  }

  get checkRuns() {
    return this.github.state.checkRuns.filter(({ head_sha }) => head_sha === this.head);
  }

  get comments() {
    return this.github.state.comments.filter(({ pull }) => pull === this.number);
  }

  get botComment() {
    return this.comments.find(({ author, body }) => author === BOT && body.startsWith(MARKER));
  }

  /** The texts of the bot's other comments. */
  get replies() {
    return this.comments
      .filter((comment) => comment.author === BOT && comment !== this.botComment)
      .map(({ body }) => body);
  }

  event(action = 'opened', more = {}) {
    return pullRequestEvent(this.github.state, this.data, action, more);
  }

  targetEvent(action = 'opened') {
    return { name: 'pull_request_target', payload: this.event(action).payload };
  }

  /** The `workflow_run` that follows a fork's own run. */
  forkSignal() {
    return workflowRunEvent(this.github.state, this.data);
  }

  /** Runs the Action on the event that checks this pull request as it is now. */
  check(options?: RunOptions) {
    return this.github.run(this.data.fork ? this.forkSignal() : this.event(), options);
  }

  /** Moves the head to where `work` leaves it, as in `(repo) => repo.git('rebase', 'main')`. */
  rewrite(work: (repo: Repo) => unknown) {
    const { head, base, fork } = this.data;
    const refs = [`refs/pull/${this.number}/head`, ...(fork ? [] : [`refs/heads/${head.ref}`])];
    const sha = this.github.move(refs, head.sha, work);
    return this.update('synchronize', { head: { ...head, sha }, base: this.baseAt(base.ref) });
  }

  push(files: Files, message?: string) {
    return this.rewrite((repo) => repo.save(files, message));
  }

  /** "Update branch". */
  mergeBase(...options: string[]) {
    return this.rewrite((repo) => repo.git('merge', '--no-edit', ...options, this.data.base.ref));
  }

  retarget(branch: string) {
    const { ref, sha } = this.data.base;
    const changes = { base: { ref: { from: ref }, sha: { from: sha } } };
    return this.update('edited', { base: this.baseAt(branch) }, { changes });
  }

  setDraft(draft: boolean) {
    return this.update(draft ? 'converted_to_draft' : 'ready_for_review', { draft });
  }

  close({ merged = false } = {}) {
    return this.update('closed', { state: 'closed', merged });
  }

  reopen() {
    return this.update('reopened', { state: 'open' });
  }

  /** Puts it in the merge queue, behind `ahead` if given; `head` is the group's commit. */
  enqueue(ahead?: { head: string }) {
    const { ref } = this.data.stack?.base ?? this.data.base;
    const sha = ahead?.head ?? this.github.tipOf(ref);
    const head_ref = `refs/heads/gh-readonly-queue/${ref}/pr-${this.number}-${sha}`;
    const head = this.github.move([head_ref], sha, (repo) =>
      repo.git('merge', '--no-ff', '--no-edit', this.head),
    );
    const group = { head_ref, head_sha: head, base_ref: `refs/heads/${ref}`, base_sha: sha };
    return { ...mergeGroupEvent(group), head };
  }

  /** `login` has the role that `state.roles` gives it. */
  comment(login: string, body: string) {
    const comment = this.github.state.addComment(this.number, login, body);
    return { ...commentEvent(this.github.state, this.data, comment), comment };
  }

  /** Comments, runs the Action on that, and gives the run with the comment's reactions. */
  async say(login: string, body: string, options?: RunOptions) {
    const event = this.comment(login, body);
    const run = await this.github.run(event, options);
    const { comment } = event;
    return { ...run, comment, reactions: comment.reactions.map(({ content }) => content) };
  }

  deleteComment(comment: Comment | undefined) {
    const { state } = this.github;
    state.comments = state.comments.filter((other) => other !== comment);
  }

  private baseAt(ref: string) {
    return { ref, sha: this.github.tipOf(ref) };
  }

  private update(action: string, fields: Partial<Pull>, more = {}) {
    Object.assign(this.data, fields, { updated_at: timestamp() });
    return this.event(action, more);
  }
}
