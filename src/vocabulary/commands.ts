import { wordSet } from './word-set.js';

/** The tags of a code block that holds commands. */
export const SHELL_LANGUAGE =
  /^((ba|z|fi)?sh|shell(-?session)?|console|terminal|powershell|pwsh|cmd|)$/;

/** A prompt, a variable for the command, or a program that only starts the next. */
export const SHELL_PREFIX = /^([$%>❯-]|\w+=.*|sudo|time|env|corepack|then|do|if|!)$/;

/** Bun does these itself, where pnpm and Yarn run a script. */
export const BUILT_INTO_BUN = ['test', 'build'];

/** "make sure", in a block of plain text. */
export const AFTER_THE_VERB_MAKE = wordSet(
  'a an the it this that them sure change changes sense use of to is and or target',
);

/** Script names that no well-known program has. */
export const USUAL_SCRIPT = /:|^(build|dev|e2e|format|lint|start|test|type-?check)(-|$)/;
/** Programs whose names do not show in those of their packages. */
export const OTHER_PROGRAMS = ['tsc', 'sst', 'cdk', 'eas', 'cap'];

export const TEST_RUNNER =
  /^(vitest|jest|mocha|ava|pytest|rspec|phpunit|pest|(playwright|bun|deno|mix|flutter|dart|npm|pnpm|yarn|php artisan) (run )?test\S*)( |$)/;
export const INTERPRETER = /^(node|tsx|ts-node|python3?|ruby|php|bash|sh)$/;

/** Programs, verbs and flags that write files or folders. */
export const MAKES_FILES =
  /^(mkdir|touch|cp|mv|ln|tee|sed|tar|unzip|clone|worktree|init|new|create(-[\w@.-]+)?|-o|--out(put)?)$/;

/** Their paths may be another machine's. */
export const REMOTE_PROGRAMS = wordSet('ssh scp rsync docker podman kubectl adb');

/** What `go` does to a package. */
export const GO_VERBS = wordSet('build test vet run install');

/** What `cargo` does to a crate or one of its targets. */
export const CARGO_VERBS = wordSet('build check clippy test nextest run bench');

/** What `dotnet` does to a project or a solution. */
export const DOTNET_VERBS = wordSet('build test run watch publish restore pack clean format ef');

/** A selector that stands for any name, or is meant to run no test. */
export const NO_REAL_TEST =
  /^\W*(test_?)?(x+|none|nothing|nope|no_?(such\w*|match\w*|tests?)|\w*(not|non)_?exist\w*|foo|bar|(your|my|some|specific)?_?(test|class|method|function)?_?(name|class)?)(_?tests?)?\W*$/i;

/** The flags of `grep` and `rg` that set only the syntax, the letter case or what is printed. */
export const PLAIN_GREP_FLAG =
  /^-[EFPiqnclrRsHho]+$|^--(quiet|silent|count|line-number|recursive|fixed-strings)$/;

/** The flags of `cargo test` that take a value. */
export const CARGO_VALUED_FLAGS = wordSet(`p package test bin example bench features F manifest-path
  target target-dir profile exclude j jobs color config message-format Z`);

/** A sentence that asks for tests. */
export const ORDERS_TESTS =
  /\b(add|writ|creat|extend|cover|renam|port|generat|implement|new\b)(?:(?!\. ).){0,80}\b(tests?|specs?|cases?)\b|\btests? (for|that|first|covering)\b|\bTDD\b|テスト|测试|테스트/i;
