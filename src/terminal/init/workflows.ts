import { stringify } from 'yaml';
import type { Step } from './toolchains/toolchain.js';

const FORK_WORKFLOW_NAME = 'Pre-Gauntlet fork signal';
const PULL_REQUEST_TYPES =
  '[opened, synchronize, reopened, ready_for_review, converted_to_draft, edited, closed]';
const IS_NEWS = "(github.event.action != 'edited' || github.event.changes.base)";
const MODEL_KEY = { 'model-api-key': '${{ secrets.PRE_GAUNTLET_API_KEY }}' };

function stepList(steps: Step[]): string {
  return stringify(steps, { singleQuote: true }).trimEnd().replace(/^/gm, '      ');
}

/** `+` and `!` are allowed in a branch's name, and special in a filter. */
function branchFilter(branch: string): string {
  const filter = branch.replace(/[+!]/g, '\\$&');
  return stringify([filter], { collectionStyle: 'flow', flowCollectionPadding: false }).trim();
}

export function mainWorkflow(options: { uses: string; branch: string; steps: Step[] }): string {
  const { uses, branch, steps } = options;
  const check = { uses, with: { 'pull-request': '${{ inputs.pull-request }}', ...MODEL_KEY } };
  return `# Require the commit status "Pre-Gauntlet", not a job of this workflow.
name: Pre-Gauntlet
on:
  pull_request: # A paths filter would leave other pull requests without the status.
    types: ${PULL_REQUEST_TYPES}
  workflow_run:
    workflows: [${FORK_WORKFLOW_NAME}]
    types: [completed]
  issue_comment:
    types: [created]
  merge_group:
  push:
    branches: ${branchFilter(branch)}
  schedule:
    - cron: '17 5 * * *'
  workflow_dispatch:
    inputs:
      pull-request:
        description: Pull request number; empty for all
        required: false

permissions:
  contents: read
  statuses: write # the required check
  checks: write # annotations
  pull-requests: write # comment, reactions, labels that exist

jobs:
  check:
    if: >-
      (github.event_name == 'pull_request'
        && github.event.pull_request.head.repo.full_name == github.repository
        && ${IS_NEWS})
      || (github.event_name == 'workflow_run' && github.event.workflow_run.conclusion == 'success')
      || (github.event_name == 'issue_comment' && github.event.issue.pull_request
        && contains(github.event.comment.body, '/align'))
      || github.event_name == 'merge_group'
      || inputs.pull-request
    runs-on: ubuntu-latest
    timeout-minutes: 45
    concurrency:
      group: pre-gauntlet-\${{ github.event.pull_request.number || github.event.issue.number || inputs.pull-request || github.event.workflow_run.head_sha || github.sha }}
      queue: max # actionlint 1.7 does not know this key yet
    steps:
${stepList([...steps, check])}

  # Checks the open pull requests again when their base has moved.
  sweep:
    if: >-
      github.event_name == 'push' || github.event_name == 'schedule'
      || (github.event_name == 'workflow_dispatch' && !inputs.pull-request)
    runs-on: ubuntu-latest
    timeout-minutes: 45
    concurrency:
      group: pre-gauntlet-sweep-\${{ github.event_name }}-\${{ github.ref }}
    steps:
${stepList([...steps, { uses, with: MODEL_KEY }])}
`;
}

export const FORK_WORKFLOW = `# A fork's run cannot write the status, so it only wakes the other workflow.
name: ${FORK_WORKFLOW_NAME}
on:
  pull_request:
    types: ${PULL_REQUEST_TYPES}

permissions: {}

jobs:
  signal:
    if: >-
      github.event.pull_request.head.repo.full_name != github.repository
      && ${IS_NEWS}
    runs-on: ubuntu-latest
    steps:
      - run: 'true'
`;
