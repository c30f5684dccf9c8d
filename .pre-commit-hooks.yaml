- id: pre-gauntlet
  name: Pre-Gauntlet
  description: Checks the specs that this branch changes against the repository.
  # The bundle is committed, so nothing is installed; it needs Node 20 or later on PATH.
  entry: dist/cli/index.js
  language: script
  files: (?i)\.md$
  pass_filenames: false
