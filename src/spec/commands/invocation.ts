import { parseArgs, type ParseArgsConfig } from 'node:util';
import { PACKAGE_MANAGER_COMMANDS } from '../../vocabulary/built-in.js';

/** A script or target that a command asks for. */
export interface Invocation {
  kind: 'script' | 'target';
  name: string;
  /** Given by a flag such as `--prefix` or `-C`. */
  directory?: string;
  /** The package that a workspace flag selects; `*` for any. */
  workspace?: string;
  /** Given by `-f`. */
  makefile?: string;
  /** The tool runs a dependency's program if there is no such script. */
  mayBeProgram?: boolean;
}

const NAME = /^[a-z_](?:[\w:-]{0,80}\w)?$/i;

const BUILT_INTO_BUN = ['test', 'build'];
/** "make sure", in a block of plain text. */
const ENGLISH = /^(a|an|the|it|this|that|them|sure|changes?|sense|use|of|to|is|and|or|target)$/;

interface CommandArguments {
  words: string[];
  flag: (...names: string[]) => string | undefined;
  has: (...names: string[]) => boolean;
}

/** `valued` names the flags that take a value. What follows `--` is the script's own. */
export function readArguments(args: string[], valued: string[]): CommandArguments {
  const options: ParseArgsConfig['options'] = Object.fromEntries(
    valued.map((name) => [name, { type: 'string' }]),
  );
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const { values, positionals } = parseArgs({ args: own, options, strict: false });
  return {
    words: positionals,
    flag: (...names) => names.map((name) => values[name]).find((it) => typeof it === 'string'),
    has: (...names) => own.some((word) => names.includes(word)),
  };
}

function npm(args: string[]): Invocation[] {
  const { words, flag, has } = readArguments(args, ['prefix', 'C', 'workspace', 'w', 'loglevel']);
  const [verb = '', script] = words;
  const name = ['run', 'run-script'].includes(verb)
    ? script
    : ['test', 't'].includes(verb) && 'test';
  if (!name || name === 'env' || has('--if-present')) return [];
  const workspace = has('--workspaces', '--ws', '-ws') ? '*' : flag('workspace', 'w');
  return [{ kind: 'script', name, directory: flag('prefix', 'C'), workspace }];
}

/** pnpm, Yarn and Bun, where `run` may be left out. */
function otherManager(tool: string, args: string[]): Invocation[] {
  const { words, flag, has } = readArguments(args, [
    'dir',
    'C',
    'cwd',
    'prefix',
    'filter',
    'F',
    'reporter',
  ]);
  const selects = tool === 'yarn' && words[0] === 'workspace';
  const [first, second] = selects ? words.slice(2) : words;
  const name = first === 'run' ? second : first;
  if (name === undefined || has('--if-present')) return [];
  const isBuiltIn =
    PACKAGE_MANAGER_COMMANDS.has(name) || (tool === 'bun' && BUILT_INTO_BUN.includes(name));
  if (first !== 'run' && isBuiltIn) return [];
  // Yarn finds a script with a colon in any workspace.
  const anywhere = has('-r', '--recursive', '-w', '-T') || (tool === 'yarn' && name.includes(':'));
  return [
    {
      kind: 'script',
      name,
      directory: flag('dir', 'C', 'cwd', 'prefix'),
      workspace: selects ? words[1] : (flag('filter', 'F') ?? (anywhere ? '*' : undefined)),
      mayBeProgram: tool !== 'pnpm' || first !== 'run',
    },
  ];
}

function make(args: string[]): Invocation[] {
  const { words, flag } = readArguments(args, [
    'C',
    'directory',
    'f',
    'file',
    'makefile',
    'I',
    'o',
    'W',
  ]);
  if (words.some((word) => ENGLISH.test(word))) return [];
  const place = { directory: flag('C', 'directory'), makefile: flag('f', 'file', 'makefile') };
  return words.map((name) => ({ kind: 'target', name, ...place }));
}

function ofTool([tool = '', ...args]: string[]): Invocation[] {
  if (tool === 'npm') return npm(args);
  if (['pnpm', 'yarn', 'bun'].includes(tool)) return otherManager(tool, args);
  return ['make', 'gmake'].includes(tool) ? make(args) : [];
}

/** Placeholders, files and variables are no names. */
export function invocationsOf(words: string[]): Invocation[] {
  return ofTool(words).filter(({ name }) => NAME.test(name));
}
