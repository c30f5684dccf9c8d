import { commentJson, headRepositoryJson, issueJson, pullJson, userJson } from './payloads.js';
import type { Comment, Pull, State } from './state.js';

/** What starts a workflow run. Its payload is fixed when it is made, so it can arrive late. */
export interface GitHubEvent {
  name: string;
  payload: object;
  /** `GITHUB_REF`; the default branch if unset. */
  ref?: string;
  /** GitHub gives a fork's own run a token that can only read. */
  readOnly?: boolean;
}

export function pullRequestEvent(state: State, pull: Pull, action: string, more = {}): GitHubEvent {
  const { number } = pull;
  const sender = userJson(pull.author);
  return {
    name: 'pull_request',
    payload: { action, number, pull_request: pullJson(state, pull), sender, ...more },
    ref: `refs/pull/${number}/merge`,
    readOnly: pull.fork,
  };
}

export function commentEvent(state: State, pull: Pull, comment: Comment): GitHubEvent {
  return {
    name: 'issue_comment',
    payload: {
      action: 'created',
      issue: issueJson(state, pull),
      comment: commentJson(state, comment),
      sender: userJson(comment.author),
    },
  };
}

export function workflowRunEvent(state: State, pull: Pull): GitHubEvent {
  const workflow_run = {
    name: 'Pre-Gauntlet fork signal',
    event: 'pull_request',
    conclusion: 'success',
    head_sha: pull.head.sha,
    created_at: pull.updated_at,
    head_branch: pull.head.ref,
    head_repository: headRepositoryJson(state, pull),
    // Always empty for a fork.
    pull_requests: [],
  };
  return { name: 'workflow_run', payload: { action: 'completed', workflow_run } };
}

export function mergeGroupEvent(
  group: Record<'head_sha' | 'head_ref' | 'base_sha' | 'base_ref', string>,
): GitHubEvent {
  const payload = { action: 'checks_requested', merge_group: group };
  return { name: 'merge_group', payload, ref: group.head_ref };
}

export function pushEvent(branch: string, before: string, after: string): GitHubEvent {
  const ref = `refs/heads/${branch}`;
  return { name: 'push', payload: { ref, before, after, deleted: false }, ref };
}

export const SCHEDULE: GitHubEvent = { name: 'schedule', payload: { schedule: '17 5 * * *' } };

/** The workflow hands the number on as the input `pull-request`. */
export const DISPATCH: GitHubEvent = { name: 'workflow_dispatch', payload: { inputs: {} } };
