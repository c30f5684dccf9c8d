import { isSourceCode } from '../../core/file-kinds.js';
import { readArguments } from './invocation.js';
import { programOf } from './launchers.js';

export type CargoKind = 'lib' | 'bin' | 'test' | 'example' | 'bench';

/** Something of the repository without which a command fails. */
export type Need =
  | { kind: 'folder' | 'file' | 'Go package' | 'workspace'; name: string }
  | { kind: 'Cargo'; crate: string | undefined; target: { kind: CargoKind; name: string } | null };

/** Placeholders, variables, globs and paths that leave the folder cannot be looked up. */
const LITERAL = /^(?!.*(\.\.|\bpath\/to\b|xxx|\b(foo|your|my)[\W_]))(\.\/)?[\w@.][\w@./-]*$/i;
const TEST_RUNNER =
  /^(vitest|jest|mocha|ava|pytest|rspec|phpunit|pest|(playwright|bun|deno|mix|flutter|dart|npm|pnpm|yarn) (run )?test\S*)( |$)/;
const INTERPRETER = /^(node|tsx|ts-node|python3?|ruby|php|bash|sh)$/;
const CARGO_KINDS = ['bin', 'test', 'example', 'bench'] as const;

function ofGo([verb = '', ...args]: string[]): Need[] {
  if (!['build', 'test', 'vet', 'run', 'install'].includes(verb)) return [];
  const { words, has } = readArguments(args, ['o', 'coverprofile', 'config']);
  if (has('-C')) return [];
  // What follows the package of `go run` is the program's own.
  return (verb === 'run' ? words.slice(0, 1) : words)
    .filter((word) => /^\.\/[\w/-]+(\/\.\.\.)?$/.test(word))
    .map((word) => ({ kind: 'Go package', name: word.replace(/\/(\.\.\.)?$/, '') }));
}

function ofCargo(args: string[]): Need[] {
  const { words, flag, has } = readArguments(args, ['p', 'package', ...CARGO_KINDS]);
  const builds = /^(build|check|clippy|test|nextest|run|bench)$/.test(words[0] ?? '');
  if (!builds || has('--manifest-path')) return [];
  const targets = [
    ...(has('--lib') ? [{ kind: 'lib', name: '' } as const] : []),
    ...CARGO_KINDS.flatMap((kind) => {
      const name = flag(kind);
      return name !== undefined && LITERAL.test(name) ? { kind, name } : [];
    }),
  ];
  const crate = flag('p', 'package');
  if (crate !== undefined && !LITERAL.test(crate)) return [];
  const wanted = targets.length === 0 && crate !== undefined ? [null] : targets;
  return wanted.map((target) => ({ kind: 'Cargo', crate, target }));
}

function workspaceOf([tool, ...args]: string[]): string | undefined {
  if (tool === 'yarn') return args[0] === 'workspace' ? args[1] : undefined;
  if (tool === 'npm') {
    return args[0] === 'init'
      ? undefined
      : readArguments(args, ['workspace', 'w']).flag('workspace', 'w');
  }
  // After the script's name, the flag is the script's own.
  const selects = tool === 'turbo' || (tool === 'pnpm' && args[0]?.startsWith('-'));
  return selects ? readArguments(args, ['filter', 'F']).flag('filter', 'F') : undefined;
}

function filesOf(words: string[]): string[] {
  const [program = '', ...args] = words;
  const isTest = TEST_RUNNER.test(words.join(' ')) || (program === 'node' && args[0] === '--test');
  if (isTest) {
    // After a flag, a path may be the flag's value: a report to write, or a file to leave out.
    return args
      .filter((_, at) => !/^-(?!-?$|[vxqs]+$|-(run|test)$)[^=]*$/.test(args[at - 1] ?? ''))
      .map((word) => word.replace(/::.*|:\d+$/, ''))
      .filter((path) => isSourceCode(path) && /test|spec/i.test(path));
  }
  const [script = ''] = args;
  return INTERPRETER.test(program) && /\w\/.*\.\w+$/.test(script) ? [script] : [];
}

export function needsOf(command: string[]): Need[] {
  const { words } = programOf(command);
  const [program, ...args] = words;
  if (program === 'cargo') return ofCargo(args);
  const named = (kind: 'folder' | 'file' | 'workspace', names: (string | undefined)[]): Need[] =>
    names.flatMap((name) => (name === undefined ? [] : { kind, name }));
  return [
    ...(program === 'go' ? ofGo(args) : []),
    ...named('folder', program === 'cd' && args.length === 1 ? args : []),
    ...named('workspace', [workspaceOf(command) ?? workspaceOf(words)]),
    ...named('file', filesOf(words)),
  ].filter((need) => need.kind === 'Cargo' || LITERAL.test(need.name));
}

/** The words of a command that makes files or folders, any of which may name one. */
export function madeBy(words: string[]): string[] {
  const makes =
    /^(mkdir|touch|cp|mv|ln|tee|tar|unzip|clone|worktree|init|new|create(-[\w@.-]+)?|-o|--out(put)?)$/;
  return words.some((word) => makes.test(word)) && words[0] !== 'go' ? words.slice(1) : [];
}
