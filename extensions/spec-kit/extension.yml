schema_version: '1.0'

extension:
  id: pre-gauntlet
  name: Pre-Gauntlet
  version: 1.0.0
  description: Checks a feature's plan and tasks against the repository, after planning and before implementing.
  author: Pre-Gauntlet contributors
  repository: https://github.com/OWNER/pre-gauntlet
  license: MIT

requires:
  speckit_version: '>=1.0.0'
  tools:
    - name: pre-gauntlet
      required: true

provides:
  commands:
    - name: speckit.pre-gauntlet.check
      file: commands/check.md
      description: Check the feature's plan and tasks against the repository

# An agent skips a hook that has a `condition`, and only offers one that is optional.
hooks:
  after_plan:
    command: speckit.pre-gauntlet.check
    optional: false
    description: Check the plan against the repository
  after_tasks:
    command: speckit.pre-gauntlet.check
    optional: false
    description: Check the tasks against the repository
  before_implement:
    command: speckit.pre-gauntlet.check
    optional: false
    description: Check that the plan and the tasks still fit the repository

tags:
  - validation
  - planning
