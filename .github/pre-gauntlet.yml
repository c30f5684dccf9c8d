# `advisory` reports everything and holds no pull request.
mode: enforce

# Proves that the base branch is healthy. While it fails, every spec is blocked.
setup_command: [npm, ci]
build_command: [npm, run, typecheck]
build_timeout_seconds: 300
