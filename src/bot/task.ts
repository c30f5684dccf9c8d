import * as z from 'zod/mini';
import { parseCommands } from '../alignment/parse.js';
import { ConfigError } from '../core/errors.js';
import { isSameLogin } from '../core/ports/github.js';
import { commitSchema, parseAnswer } from '../integrations/github/answers.js';
import { inShard, type Inputs, requestedPullRequest } from './inputs.js';
import type { BaseTip, Push } from './run.js';

/** What an event asks for. It only names things: their state is read afresh. */
export type EventTask =
  | { kind: 'nothing'; why: string }
  | {
      kind: 'pull-request';
      trigger: 'pull_request' | 'comment' | 'other';
      number: number;
      /** Where an error goes if the pull request cannot be read. */
      head?: string;
      /** Its previous head, which other pull requests may still have. */
      leftHead?: string;
      push?: Push;
    }
  | { kind: 'head'; commit: string; push?: Push }
  | { kind: 'merge-group'; ref: string; head: string; base: BaseTip }
  /** Without `branch`, it covers every open pull request, and repairs statuses and labels. */
  | { kind: 'sweep'; branch?: string; includes: (pullRequest: { number: number }) => boolean };

const pullRequestEvent = z.object({
  action: z.optional(z.string()),
  before: z.optional(z.string()),
  pull_request: z.object({
    number: z.int(),
    updated_at: z.nullish(z.string()),
    head: z.optional(z.object({ sha: commitSchema })),
  }),
});
const commentEvent = z.object({
  action: z.optional(z.string()),
  issue: z.object({ number: z.int(), pull_request: z.optional(z.unknown()) }),
  comment: z.object({ body: z.string(), user: z.nullish(z.object({ login: z.string() })) }),
});
const workflowRunEvent = z.object({
  workflow_run: z.object({ head_sha: commitSchema, created_at: z.nullish(z.string()) }),
});
const mergeGroupEvent = z.object({
  merge_group: z.object({
    head_ref: z.string(),
    head_sha: commitSchema,
    base_ref: z.string(),
    base_sha: commitSchema,
  }),
});
const pushEvent = z.object({ ref: z.string(), deleted: z.optional(z.boolean()) });

const BRANCHES = /^refs\/heads\//;

function pushOf(commit: string | undefined, at: string | null | undefined): Push | undefined {
  return commit && at ? { commit, at } : undefined;
}

function ofPullRequest(payload: unknown, trigger: 'pull_request' | 'other'): EventTask {
  const { action, before, pull_request } = parseAnswer(pullRequestEvent, payload);
  const head = pull_request.head?.sha;
  const heads = action === 'closed' ? { leftHead: head } : { head, leftHead: before };
  const push = action === 'synchronize' ? pushOf(head, pull_request.updated_at) : undefined;
  return { kind: 'pull-request', trigger, number: pull_request.number, push, ...heads };
}

/** The fork workflow's run does not say which event started it, so it counts as a push. */
function ofWorkflowRun(payload: unknown): EventTask {
  const { head_sha, created_at } = parseAnswer(workflowRunEvent, payload).workflow_run;
  return { kind: 'head', commit: head_sha, push: pushOf(head_sha, created_at) };
}

function ofComment(payload: unknown, { botLogin }: Inputs): EventTask {
  const { action = 'created', issue, comment } = parseAnswer(commentEvent, payload);
  if (!issue.pull_request) return { kind: 'nothing', why: 'The comment is not on a pull request.' };
  const isNew = action === 'created' && !isSameLogin(comment.user?.login ?? '', botLogin);
  return isNew && parseCommands(comment.body).length > 0
    ? { kind: 'pull-request', trigger: 'comment', number: issue.number }
    : { kind: 'nothing', why: 'The comment holds no new command.' };
}

function ofMergeGroup(payload: unknown): EventTask {
  const group = parseAnswer(mergeGroupEvent, payload).merge_group;
  const base = { name: group.base_ref.replace(BRANCHES, ''), commit: group.base_sha };
  return { kind: 'merge-group', ref: group.head_ref, head: group.head_sha, base };
}

function ofPush(payload: unknown, inputs: Inputs): EventTask {
  const { ref, deleted } = parseAnswer(pushEvent, payload);
  return BRANCHES.test(ref) && !deleted
    ? { kind: 'sweep', branch: ref.replace(BRANCHES, ''), includes: inShard(inputs) }
    : { kind: 'nothing', why: 'The push moves no branch.' };
}

function ofDispatch(inputs: Inputs): EventTask {
  const number = requestedPullRequest(inputs);
  return number === undefined
    ? { kind: 'sweep', includes: inShard(inputs) }
    : { kind: 'pull-request', trigger: 'other', number };
}

const TASKS: Record<string, (payload: unknown, inputs: Inputs) => EventTask> = {
  pull_request: (payload) => ofPullRequest(payload, 'pull_request'),
  pull_request_target: (payload) => ofPullRequest(payload, 'other'),
  workflow_run: ofWorkflowRun,
  issue_comment: ofComment,
  merge_group: ofMergeGroup,
  push: ofPush,
  schedule: (_payload, inputs) => ({ kind: 'sweep', includes: inShard(inputs) }),
  workflow_dispatch: (_payload, inputs) => ofDispatch(inputs),
};

export function taskOf(event: { eventName: string; payload: unknown }, inputs: Inputs): EventTask {
  const task = TASKS[event.eventName]?.(event.payload, inputs);
  if (task) return task;
  throw new ConfigError(
    `Pre-Gauntlet does not run on \`${event.eventName}\`. Use ${Object.keys(TASKS).join(', ')}.`,
  );
}
