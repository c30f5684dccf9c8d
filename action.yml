name: Pre-Gauntlet
description: Checks the specs and plans of a pull request against the repository, as a required check.

branding:
  icon: shield
  color: orange

inputs:
  github-token:
    description: Reads the repository, and writes the status, the check run, the comment and the labels.
    default: ${{ github.token }}
  config:
    description: Path of the settings file on the base branch. By default, .github/pre-gauntlet.yml or pyproject.toml.
  check-name:
    description: Name of the commit status to require.
    default: Pre-Gauntlet
  model-api-key:
    description: Key for the model that the settings name. Only the review and the planning debate need one.
  review-with:
    description: 'copilot has the Copilot CLI review the specs on github-token, which needs copilot-requests: write. It is billed.'
  bot-login:
    description: The account that github-token comments as. Only its comment is trusted to hold decisions.
    default: github-actions[bot]
  pull-request:
    description: On workflow_dispatch, the number of the pull request to check. Empty for all.
  shard:
    description: This job's share of a sweep, such as 2/4.
  toolchain-status:
    description: Give it job.status. If an earlier step failed, a check that needs a command ends in an error.
  report-path:
    description: Where to write the JSON report, relative to the workspace.
    default: .adversarial-spec/pre_gauntlet_report.json

outputs:
  status:
    description: COMPLETE, NEEDS_ALIGNMENT, ABORTED, CONFIG_ERROR or INFRA_ERROR. Empty if no pull request was checked.
  blockers:
    description: The number of open blockers.
  report-path:
    description: Path of the JSON report.
  context-path:
    description: Path of the model context, in Markdown.
  plan-path:
    description: Path of the plan, after /align plan or /align guide.

runs:
  using: node24
  main: dist/action/index.js
