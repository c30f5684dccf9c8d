import { z } from 'zod';
import { parseCommands } from '../alignment/parse.js';
import { ConfigError } from '../domain/errors.js';
import { isSameLogin } from '../domain/github.js';
import { commitSchema, parseAnswer } from '../integrations/github/answers.js';
import { inShard, type Inputs, requestedPullRequest } from './inputs.js';

/** What an event asks for. It only names things: their state is read afresh. */
export type Task =
  | { kind: 'nothing'; why: string }
  | {
      kind: 'pull-request';
      trigger: 'pull_request' | 'comment' | 'other';
      number: number;
      /** Where an error goes if the pull request cannot be read. */
      head?: string;
      /** A head that it no longer shares with other pull requests. */
      leftHead?: string;
    }
  | { kind: 'head'; commit: string }
  | { kind: 'merge-group'; ref: string; head: string; base: { name: string; commit: string } }
  /** Without a branch: all of them, with repairs. */
  | { kind: 'sweep'; branch?: string; includes: (pullRequest: { number: number }) => boolean };

const pullRequestEvent = z.object({
  action: z.string().optional(),
  before: z.string().optional(),
  pull_request: z.object({ number: z.int(), head: z.object({ sha: commitSchema }).optional() }),
});
const commentEvent = z.object({
  action: z.string().optional(),
  issue: z.object({ number: z.int(), pull_request: z.unknown().optional() }),
  comment: z.object({ body: z.string(), user: z.object({ login: z.string() }).nullish() }),
});
const workflowRunEvent = z.object({ workflow_run: z.object({ head_sha: commitSchema }) });
const mergeGroupEvent = z.object({
  merge_group: z.object({
    head_ref: z.string(),
    head_sha: commitSchema,
    base_ref: z.string(),
    base_sha: commitSchema,
  }),
});
const pushEvent = z.object({ ref: z.string(), deleted: z.boolean().optional() });

const BRANCHES = /^refs\/heads\//;

function ofPullRequest(payload: unknown, trigger: 'pull_request' | 'other'): Task {
  const { action, before, pull_request } = parseAnswer(pullRequestEvent, payload);
  const head = pull_request.head?.sha;
  const heads = action === 'closed' ? { leftHead: head } : { head, leftHead: before };
  return { kind: 'pull-request', trigger, number: pull_request.number, ...heads };
}

function ofComment(payload: unknown, { botLogin }: Inputs): Task {
  const { action = 'created', issue, comment } = parseAnswer(commentEvent, payload);
  if (!issue.pull_request) return { kind: 'nothing', why: 'The comment is not on a pull request.' };
  const isNew = action === 'created' && !isSameLogin(comment.user?.login ?? '', botLogin);
  return isNew && parseCommands(comment.body).length > 0
    ? { kind: 'pull-request', trigger: 'comment', number: issue.number }
    : { kind: 'nothing', why: 'The comment holds no new command.' };
}

function ofMergeGroup(payload: unknown): Task {
  const group = parseAnswer(mergeGroupEvent, payload).merge_group;
  const base = { name: group.base_ref.replace(BRANCHES, ''), commit: group.base_sha };
  return { kind: 'merge-group', ref: group.head_ref, head: group.head_sha, base };
}

function ofPush(payload: unknown, inputs: Inputs): Task {
  const { ref, deleted } = parseAnswer(pushEvent, payload);
  return BRANCHES.test(ref) && !deleted
    ? { kind: 'sweep', branch: ref.replace(BRANCHES, ''), includes: inShard(inputs) }
    : { kind: 'nothing', why: 'The push moves no branch.' };
}

function ofDispatch(inputs: Inputs): Task {
  const number = requestedPullRequest(inputs);
  return number === undefined
    ? { kind: 'sweep', includes: inShard(inputs) }
    : { kind: 'pull-request', trigger: 'other', number };
}

const TASKS: Record<string, (payload: unknown, inputs: Inputs) => Task> = {
  pull_request: (payload) => ofPullRequest(payload, 'pull_request'),
  pull_request_target: (payload) => ofPullRequest(payload, 'other'),
  workflow_run: (payload) => ({
    kind: 'head',
    commit: parseAnswer(workflowRunEvent, payload).workflow_run.head_sha,
  }),
  issue_comment: ofComment,
  merge_group: ofMergeGroup,
  push: ofPush,
  schedule: (_payload, inputs) => ({ kind: 'sweep', includes: inShard(inputs) }),
  workflow_dispatch: (_payload, inputs) => ofDispatch(inputs),
};

export function taskOf(event: { eventName: string; payload: unknown }, inputs: Inputs): Task {
  const task = TASKS[event.eventName]?.(event.payload, inputs);
  if (task) return task;
  throw new ConfigError(
    `Pre-Gauntlet does not run on \`${event.eventName}\`. Use ${Object.keys(TASKS).join(', ')}.`,
  );
}
