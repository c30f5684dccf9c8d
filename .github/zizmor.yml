rules:
  unpinned-uses:
    config:
      policies:
        # GitHub's own actions are trusted as its runners are, and a tag gets their fixes.
        actions/*: ref-pin
