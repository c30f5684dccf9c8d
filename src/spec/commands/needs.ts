import { hasKnownExtension, isManifest, isSourceCode } from '../../core/file-kinds.js';
import {
  CARGO_VERBS,
  GO_VERBS,
  INTERPRETER,
  MAKES_FILES,
  TEST_RUNNER,
} from '../../vocabulary/commands.js';
import type { Command } from '../spec.js';
import { isLiteral, readArguments } from './arguments.js';
import { madeByBuildTool, ofDotnet, ofGradle, ofMaven } from './builds.js';
import { stagedBy } from './git.js';
import { searchOf } from './grep.js';
import { programOf } from './launchers.js';

export type CargoKind = 'lib' | 'bin' | 'test' | 'example' | 'bench';

/** Something of the repository without which a command fails. */
export type Need =
  | { kind: 'folder' | 'file' | 'Go package' | 'workspace'; name: string }
  | { kind: 'Maven module' | 'Gradle project'; name: string }
  | { kind: 'Cargo'; crate: string | undefined; target: { kind: CargoKind; name: string } | null };

const CARGO_KINDS = ['bin', 'test', 'example', 'bench'] as const;

function ofGo([verb = '', ...args]: string[]): Need[] {
  if (!GO_VERBS.has(verb)) return [];
  const { words, has } = readArguments(args, ['o', 'coverprofile', 'config']);
  if (has('-C')) return [];
  // What follows the package of `go run` is the program's own.
  return (verb === 'run' ? words.slice(0, 1) : words)
    .filter((word) => /^\.\/[\w/-]+(\/\.\.\.)?$/.test(word))
    .map((word) => ({ kind: 'Go package', name: word.replace(/\/(\.\.\.)?$/, '') }));
}

function ofCargo(args: string[]): Need[] {
  const { words, flag, has } = readArguments(args, ['p', 'package', ...CARGO_KINDS]);
  if (!CARGO_VERBS.has(words[0] ?? '') || has('--manifest-path')) return [];
  const targets = [
    ...(has('--lib') ? [{ kind: 'lib', name: '' } as const] : []),
    ...CARGO_KINDS.flatMap((kind) => {
      const name = flag(kind);
      return name !== undefined && isLiteral(name) ? { kind, name } : [];
    }),
  ];
  const crate = flag('p', 'package');
  if (crate !== undefined && !isLiteral(crate)) return [];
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

export function filesRunBy(words: string[]): string[] {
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

/** A search that must fail does so without its file too, and then proves nothing. */
function filesReadBy({ words, must }: Command): string[] {
  const searched = must === null ? [] : (searchOf(words)?.paths ?? []);
  // A package manager writes its lock file unasked.
  const staged = stagedBy(words).paths.filter((path) => !isManifest(path));
  // A bare `report.json` may be any program's output.
  return [...searched, ...staged].filter((it) =>
    it.includes('/') ? hasKnownExtension(it) : isSourceCode(it),
  );
}

const BUILD_TOOLS = new Map([
  ['go', ofGo],
  ['cargo', ofCargo],
  ['mvn', ofMaven],
  ['gradle', ofGradle],
  ['dotnet', ofDotnet],
]);

export function needsOf(command: Command): Need[] {
  const { words } = programOf(command.words);
  const [program = '', ...args] = words;
  const wrapper = /^\.\/(mvnw|gradlew)$/.exec(command.words[0] ?? '')?.[1];
  const named = (kind: 'folder' | 'file' | 'workspace', names: (string | undefined)[]): Need[] =>
    names.flatMap((name) => (name === undefined ? [] : { kind, name }));
  return [
    ...(BUILD_TOOLS.get(program)?.(args) ?? []),
    ...named('folder', program === 'cd' && args.length === 1 ? args : []),
    ...named('workspace', [workspaceOf(command.words) ?? workspaceOf(words)]),
    ...named('file', [wrapper, ...filesRunBy(words), ...filesReadBy(command)]),
  ].filter((need) => need.kind === 'Cargo' || isLiteral(need.name));
}

/** The words of a command that makes files or folders, any of which may name one. */
export function madeBy({ words, output }: Command): string[] {
  const makes = words.some((word) => MAKES_FILES.test(word)) && words[0] !== 'go';
  return [...(makes ? words.slice(1) : []), ...madeByBuildTool(words), output ?? []].flat();
}
