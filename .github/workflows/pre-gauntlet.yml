# Require the commit status "Pre-Gauntlet", not a job of this workflow.
# The checkout only supplies the Action. A fork is checked with the default branch's copy.
name: Pre-Gauntlet
on:
  pull_request: # A paths filter would leave other pull requests without the status.
    types:
      [opened, synchronize, reopened, ready_for_review, converted_to_draft, edited, closed, stacked]
  workflow_run: # zizmor: ignore[dangerous-triggers] a fork's commits are read, and never run
    workflows: [Pre-Gauntlet fork signal]
    types: [completed]
  issue_comment:
    types: [created]
  merge_group:
  push:
    branches: [main]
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
        && (github.event.action != 'edited' || github.event.changes.base))
      || (github.event_name == 'workflow_run' && github.event.workflow_run.conclusion == 'success')
      || (github.event_name == 'issue_comment' && github.event.issue.pull_request
        && contains(github.event.comment.body, '/align'))
      || github.event_name == 'merge_group'
      || inputs.pull-request
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      statuses: write # the required check
      checks: write # annotations
      pull-requests: write # comment, reactions, labels that exist
    concurrency:
      group: pre-gauntlet-${{ github.event.pull_request.number || github.event.issue.number || inputs.pull-request || github.event.workflow_run.head_sha || github.sha }}
      queue: max
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: '24'
        timeout-minutes: 5
      - uses: ./
        if: ${{ !cancelled() }}
        with:
          pull-request: ${{ inputs.pull-request }}
          toolchain-status: ${{ job.status }}
          model-api-key: ${{ secrets.PRE_GAUNTLET_API_KEY }} # zizmor: ignore[secrets-outside-env] each run would be a deployment

  # Checks the open pull requests again when their base has moved.
  sweep:
    if: >-
      github.event_name == 'push' || github.event_name == 'schedule'
      || (github.event_name == 'workflow_dispatch' && !inputs.pull-request)
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      statuses: write # the required check
      checks: write # annotations
      pull-requests: write # comment, reactions, labels that exist
    concurrency:
      group: pre-gauntlet-sweep-${{ github.event_name }}-${{ github.ref }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: '24'
        timeout-minutes: 5
      - uses: ./
        if: ${{ !cancelled() }}
        with:
          toolchain-status: ${{ job.status }}
          model-api-key: ${{ secrets.PRE_GAUNTLET_API_KEY }} # zizmor: ignore[secrets-outside-env] each run would be a deployment
