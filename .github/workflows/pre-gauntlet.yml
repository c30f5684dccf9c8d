# Require the commit status "Pre-Gauntlet", not a job of this workflow.
# The checkout only supplies the Action. A fork is checked with the default branch's copy.
name: Pre-Gauntlet
on:
  pull_request: # A paths filter would leave other pull requests without the status.
    types: [opened, synchronize, reopened, ready_for_review, converted_to_draft, edited, closed]
  workflow_run:
    workflows: [Pre-Gauntlet fork signal]
    types: [completed]
  issue_comment:
    types: [created]
  merge_group:
  push:
    branches: [master]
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
        && (github.event.action != 'edited' || github.event.changes.base))
      || (github.event_name == 'workflow_run' && github.event.workflow_run.conclusion == 'success')
      || (github.event_name == 'issue_comment' && github.event.issue.pull_request
        && contains(github.event.comment.body, '/align'))
      || github.event_name == 'merge_group'
      || inputs.pull-request
    runs-on: ubuntu-latest
    timeout-minutes: 45
    concurrency:
      group: pre-gauntlet-${{ github.event.pull_request.number || github.event.issue.number || inputs.pull-request || github.event.workflow_run.head_sha || github.sha }}
      queue: max # actionlint 1.7 does not know this key yet
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: '24'
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./
        with:
          pull-request: ${{ inputs.pull-request }}
          model-api-key: ${{ secrets.PRE_GAUNTLET_API_KEY }}

  # Checks the open pull requests again when their base has moved.
  sweep:
    if: >-
      github.event_name == 'push' || github.event_name == 'schedule'
      || (github.event_name == 'workflow_dispatch' && !inputs.pull-request)
    runs-on: ubuntu-latest
    timeout-minutes: 45
    concurrency:
      group: pre-gauntlet-sweep-${{ github.event_name }}-${{ github.ref }}
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: '24'
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./
        with:
          model-api-key: ${{ secrets.PRE_GAUNTLET_API_KEY }}
