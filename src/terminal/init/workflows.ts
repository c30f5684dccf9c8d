import { stringify } from 'yaml';
import type { WorkflowAgent } from '../../core/ports/model.js';
import { RELEASES } from '../../integrations/agents/releases.js';
import type { WorkflowStep } from './toolchains/toolchain.js';
import { inlineList } from './yaml.js';

const FORK_WORKFLOW_NAME = 'Pre-Gauntlet fork signal';
const NOT_A_TEXT_EDIT = "(github.event.action != 'edited' || github.event.changes.base)";

const JOB = `runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      statuses: write # the required check
      checks: write # annotations
      pull-requests: write # comment, reactions, labels that exist`;

export const REVIEW_PERMISSION = 'copilot-requests: write';

interface WorkflowOptions {
  uses: string;
  branch: string;
  steps: WorkflowStep[];
  downloads?: string[];
  review?: WorkflowAgent;
  /** False for a server that lacks github.com's `queue` and `stacked`. */
  queue: boolean;
}

/** A layer is opened before it joins its stack, so only `stacked` has it checked against the trunk. */
function pullRequestTypes({ queue }: Pick<WorkflowOptions, 'queue'>): string {
  const types =
    'opened, synchronize, reopened, ready_for_review, converted_to_draft, edited, closed';
  return `[${types}${queue ? ', stacked' : ''}]`;
}

/**
 * Only the daily sweep saves, since it runs no pull request's code. It restores nothing, so that the
 * cache does not grow. There is no checkout, and so no lock file to make a key of.
 */
function cacheSteps(verb: 'restore' | 'save', downloads: string[] = []): object[] {
  const step = {
    uses: `actions/cache/${verb}@v5`,
    if: `github.event_name ${verb === 'save' ? '==' : '!='} 'schedule'`,
    'continue-on-error': true,
    with: {
      path: downloads.join('\n'),
      key: 'pre-gauntlet-${{ github.run_id }}',
      'restore-keys': verb === 'restore' ? 'pre-gauntlet-' : undefined,
    },
  };
  return downloads.length > 0 ? [step] : [];
}

export function installCommand(agent: WorkflowAgent): string {
  const { package: name, version } = RELEASES[agent];
  return `npm install --global --ignore-scripts ${name}@${version}`;
}

function stepList(
  { uses, steps, downloads, review }: WorkflowOptions,
  job: 'check' | 'sweep',
): string {
  const action = {
    uses,
    // A toolchain step that fails or hangs must not leave pull requests without a status.
    if: '${{ !cancelled() }}',
    with: {
      'pull-request': job === 'check' ? '${{ inputs.pull-request }}' : undefined,
      'toolchain-status': '${{ job.status }}',
      'model-api-key': '${{ secrets.PRE_GAUNTLET_API_KEY }}',
      'review-with': review,
    },
  };
  // If it fails, only the review is missing.
  const reviewer = review ? [{ run: installCommand(review), 'continue-on-error': true }] : [];
  const toolchain = [...steps, ...cacheSteps('restore', downloads), ...reviewer].map((step) => ({
    ...step,
    'timeout-minutes': 5,
  }));
  const save = job === 'sweep' ? cacheSteps('save', downloads) : [];
  return stringify([...toolchain, action, ...save], { singleQuote: true })
    .trimEnd()
    .replace(/uses: .*@(?![\da-f]{40}$).*/gm, '$& # zizmor: ignore[unpinned-uses] a tag gets fixes')
    .replace(
      /secrets\..*/,
      '$& # zizmor: ignore[secrets-outside-env] each run would be a deployment',
    )
    .replace(/^/gm, '      ');
}

export function mainWorkflow(options: WorkflowOptions): string {
  const { branch, queue, review } = options;
  const job = review ? `${JOB}\n      ${REVIEW_PERMISSION} # the review, which is billed` : JOB;
  // `+` and `!` are allowed in a branch's name, and special in a filter.
  const filter = branch.replace(/[+!]/g, '\\$&');
  return `# Require the commit status "Pre-Gauntlet", not a job of this workflow.
name: Pre-Gauntlet
on:
  pull_request: # A paths filter would leave other pull requests without the status.
    types: ${pullRequestTypes(options)}
  workflow_run: # zizmor: ignore[dangerous-triggers] a fork's commits are read, and never run
    workflows: [${FORK_WORKFLOW_NAME}]
    types: [completed]
  issue_comment:
    types: [created]
  merge_group:
  push:
    branches: ${inlineList([filter])}
  schedule:
    - cron: '17 5 * * *'
  workflow_dispatch:
    inputs:
      pull-request:
        description: Pull request number; empty for all
        required: false

permissions: {}

jobs:
  check:
    if: >-
      (github.event_name == 'pull_request'
        && github.event.pull_request.head.repo.full_name == github.repository
        && ${NOT_A_TEXT_EDIT})
      || (github.event_name == 'workflow_run' && github.event.workflow_run.conclusion == 'success')
      || (github.event_name == 'issue_comment' && github.event.issue.pull_request
        && contains(github.event.comment.body, '/align'))
      || github.event_name == 'merge_group'
      || inputs.pull-request
    ${job}
    concurrency:
      group: pre-gauntlet-\${{ github.event.pull_request.number || github.event.issue.number || inputs.pull-request || github.event.workflow_run.head_sha || github.sha }}${queue ? '\n      queue: max' : ''}
    steps:
${stepList(options, 'check')}

  # Checks the open pull requests again when their base has moved.
  sweep:
    if: >-
      github.event_name == 'push' || github.event_name == 'schedule'
      || (github.event_name == 'workflow_dispatch' && !inputs.pull-request)
    ${job}
    concurrency:
      group: pre-gauntlet-sweep-\${{ github.event_name }}-\${{ github.ref }}
    steps:
${stepList(options, 'sweep')}
`;
}

export function forkWorkflow(options: Pick<WorkflowOptions, 'queue'>): string {
  return `# A fork's run cannot write the status, so it only starts the other workflow.
name: ${FORK_WORKFLOW_NAME}
on:
  pull_request:
    types: ${pullRequestTypes(options)}

permissions: {}

jobs:
  signal:
    if: >-
      github.event.pull_request.head.repo.full_name != github.repository
      && ${NOT_A_TEXT_EDIT}
    runs-on: ubuntu-latest
    steps:
      - run: 'true'
`;
}
