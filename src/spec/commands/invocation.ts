import { PACKAGE_MANAGER_COMMANDS } from '../../vocabulary/built-in.js';
import { AFTER_THE_VERB_MAKE, BUILT_INTO_BUN, USUAL_SCRIPT } from '../../vocabulary/commands.js';
import { readArguments } from './arguments.js';

/** A script or target that a command asks for. */
export interface Invocation {
  kind: 'script' | 'target';
  name: string;
  /** It is a script of `composer.json`, and not of `package.json`. */
  isComposer?: true;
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
  if (words.some((word) => AFTER_THE_VERB_MAKE.has(word))) return [];
  const place = { directory: flag('C', 'directory'), makefile: flag('f', 'file', 'makefile') };
  return words.map((name) => ({ kind: 'target', name, ...place }));
}

/** Without `run`, a name may be one of Composer's own commands, the start of one, or a plugin's. */
function composer(args: string[]): Invocation[] {
  const { words, flag } = readArguments(args, ['d', 'working-dir', 'timeout']);
  const [first = '', second = ''] = words;
  const isRun = first === 'run' || first === 'run-script';
  if (!isRun && !USUAL_SCRIPT.test(first.replace(/:.*/, ''))) return [];
  const directory = flag('d', 'working-dir');
  return [{ kind: 'script', name: isRun ? second : first, isComposer: true, directory }];
}

function ofTool([tool = '', ...args]: string[]): Invocation[] {
  if (tool === 'npm') return npm(args);
  if (tool === 'composer') return composer(args);
  if (['pnpm', 'yarn', 'bun'].includes(tool)) return otherManager(tool, args);
  return ['make', 'gmake'].includes(tool) ? make(args) : [];
}

/** Placeholders, files and variables are no names. */
export function invocationsOf(words: string[]): Invocation[] {
  return ofTool(words).filter(({ name }) => NAME.test(name));
}
