# A fork's run cannot write the status, so it only starts the other workflow.
name: Pre-Gauntlet fork signal
on:
  pull_request:
    types:
      [opened, synchronize, reopened, ready_for_review, converted_to_draft, edited, closed, stacked]

permissions: {}

jobs:
  signal:
    if: >-
      github.event.pull_request.head.repo.full_name != github.repository
      && (github.event.action != 'edited' || github.event.changes.base)
    runs-on: ubuntu-latest
    steps:
      - run: 'true'
