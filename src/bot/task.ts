import * as z from 'zod/mini';
import { parseCommands } from '../alignment/parse.js';
import { ConfigError } from '../core/errors.js';
import { isSameLogin } from '../core/ports/github.js';
import type { Revision } from '../core/ports/repository.js';
import { commitSchema, parseAnswer } from '../integrations/github/answers.js';
import { type Inputs, inShard, requestedPullRequest } from './inputs.js';
import type { Push, Run } from './run.js';
import type { Sweep } from './sweep.js';

/** What an event asks for. It only names things: their state is read afresh. */
export type EventTask = Pick<Run, 'trigger' | 'push'> &
  (
    | {
        kind: 'pull-request';
        number: number;
        /** Where an error goes if the pull request cannot be read. */
        head?: string;
        /** Its previous head, which other pull requests may still have. */
        leftHead?: string;
      }
    | { kind: 'head'; commit: string }
    | { kind: 'merge-group'; ref: string; head: string; base: Revision }
    | ({ kind: 'sweep' } & Sweep)
  );

/** Gives the task, or why there is none. */
type TaskOf = (payload: unknown, inputs: Inputs) => EventTask | string;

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

function sweepOf(inputs: Inputs, branch?: string): EventTask {
  return { kind: 'sweep', trigger: 'sweep', branch, includes: inShard(inputs) };
}

const TASKS: Record<string, TaskOf> = {
  pull_request: (payload) => ofPullRequest(payload, 'pull_request'),
  pull_request_target: (payload) => ofPullRequest(payload, 'other'),
  // The fork workflow's run does not say which event started it, so it counts as a push.
  workflow_run(payload) {
    const { head_sha, created_at } = parseAnswer(workflowRunEvent, payload).workflow_run;
    return { kind: 'head', trigger: 'other', commit: head_sha, push: pushOf(head_sha, created_at) };
  },
  issue_comment(payload, { botLogin }) {
    const { action = 'created', issue, comment } = parseAnswer(commentEvent, payload);
    if (!issue.pull_request) return 'The comment is not on a pull request.';
    const isNew = action === 'created' && !isSameLogin(comment.user?.login ?? '', botLogin);
    return isNew && parseCommands(comment.body).length > 0
      ? { kind: 'pull-request', trigger: 'comment', number: issue.number }
      : 'The comment holds no new command.';
  },
  merge_group(payload) {
    const { head_ref, head_sha, base_ref, base_sha } = parseAnswer(
      mergeGroupEvent,
      payload,
    ).merge_group;
    const base = { name: base_ref.replace(BRANCHES, ''), commit: base_sha };
    return { kind: 'merge-group', trigger: 'other', ref: head_ref, head: head_sha, base };
  },
  push(payload, inputs) {
    const { ref, deleted } = parseAnswer(pushEvent, payload);
    if (deleted || !BRANCHES.test(ref)) return 'The push moves no branch.';
    return sweepOf(inputs, ref.replace(BRANCHES, ''));
  },
  schedule: (_payload, inputs) => sweepOf(inputs),
  workflow_dispatch(_payload, inputs) {
    const number = requestedPullRequest(inputs);
    return number ? { kind: 'pull-request', trigger: 'other', number } : sweepOf(inputs);
  },
};

export function taskOf(eventName: string): TaskOf {
  const task = TASKS[eventName];
  if (task) return task;
  throw new ConfigError(
    `Pre-Gauntlet does not run on \`${eventName}\`. Use ${Object.keys(TASKS).join(', ')}.`,
  );
}
