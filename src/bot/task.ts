import * as z from 'zod/mini';
import { parseCommands } from '../alignment/parse.js';
import { ConfigError } from '../core/errors.js';
import { isSameLogin } from '../core/ports/github.js';
import { commitSchema, parseAnswer } from '../integrations/github/answers.js';
import { type Inputs, inShard, requestedPullRequest } from './inputs.js';
import { reconcileMergeGroup } from './merge-queue.js';
import { reconcileHead, reconcileNumber } from './named-pull-requests.js';
import type { Push, Run, RunOutcome } from './run.js';
import { sweep } from './sweep.js';

/** What an event asks for. It only names things: their state is read afresh. */
interface EventTask extends Pick<Run, 'trigger' | 'push'> {
  perform: (run: Run) => Promise<RunOutcome[]>;
}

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
  const { number } = pull_request;
  const head = pull_request.head?.sha;
  const heads = action === 'closed' ? { leftHead: head } : { head, leftHead: before };
  const push = action === 'synchronize' ? pushOf(head, pull_request.updated_at) : undefined;
  return { trigger, push, perform: (run) => reconcileNumber(run, { number, ...heads }) };
}

function sweepOf(inputs: Inputs, branch?: string): EventTask {
  const includes = inShard(inputs);
  return { trigger: 'sweep', perform: (run) => sweep(run, { branch, includes }) };
}

const TASKS: Record<string, TaskOf> = {
  pull_request: (payload) => ofPullRequest(payload, 'pull_request'),
  pull_request_target: (payload) => ofPullRequest(payload, 'other'),
  // The fork workflow's run does not say which event started it, so it counts as a push.
  workflow_run(payload) {
    const { head_sha, created_at } = parseAnswer(workflowRunEvent, payload).workflow_run;
    const push = pushOf(head_sha, created_at);
    return { trigger: 'other', push, perform: (run) => reconcileHead(run, head_sha) };
  },
  issue_comment(payload, { botLogin }) {
    const { action = 'created', issue, comment } = parseAnswer(commentEvent, payload);
    if (!issue.pull_request) return 'The comment is not on a pull request.';
    const isNew = action === 'created' && !isSameLogin(comment.user?.login ?? '', botLogin);
    return isNew && parseCommands(comment.body).length > 0
      ? { trigger: 'comment', perform: (run) => reconcileNumber(run, { number: issue.number }) }
      : 'The comment holds no new command.';
  },
  merge_group(payload) {
    const group = parseAnswer(mergeGroupEvent, payload).merge_group;
    const base = { name: group.base_ref.replace(BRANCHES, ''), commit: group.base_sha };
    const entry = { ref: group.head_ref, head: group.head_sha, base };
    return { trigger: 'other', perform: (run) => reconcileMergeGroup(run, entry) };
  },
  push(payload, inputs) {
    const { ref, deleted } = parseAnswer(pushEvent, payload);
    if (deleted || !BRANCHES.test(ref)) return 'The push moves no branch.';
    return sweepOf(inputs, ref.replace(BRANCHES, ''));
  },
  schedule: (_payload, inputs) => sweepOf(inputs),
  workflow_dispatch(_payload, inputs) {
    const number = requestedPullRequest(inputs);
    if (!number) return sweepOf(inputs);
    return { trigger: 'other', perform: (run) => reconcileNumber(run, { number }) };
  },
};

export function taskOf(eventName: string, payload: unknown, inputs: Inputs): EventTask | string {
  const task = TASKS[eventName];
  if (task) return task(payload, inputs);
  throw new ConfigError(
    `Pre-Gauntlet does not run on \`${eventName}\`. Use ${Object.keys(TASKS).join(', ')}.`,
  );
}
