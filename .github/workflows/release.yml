# Users pin the major tag, such as v1. Publishing the release v1.2.3 moves it there.
name: Release
on:
  release:
    types: [released]

permissions: {}

jobs:
  move-major-tag:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write # moves the tag
    env:
      TAG: ${{ github.event.release.tag_name }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: true # the last step pushes
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: The tag must be the version that the CLI reports
        run: test "$TAG" = "v$(node dist/cli/index.js --version)"
      - run: .ci/run
      - run: git push --force origin "HEAD:refs/tags/${TAG%%.*}"
