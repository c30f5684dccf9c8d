import { posix } from 'node:path';
import { MAKEFILES } from '../../code/scripts/makefile.js';
import { lineageOf } from '../../core/paths.js';
import { type Invocation, invocationsOf } from '../../spec/commands/invocation.js';
import type { Command, SpecDocument } from '../../spec/spec.js';
import { isMeant } from '../../spec/steps.js';
import type { Context } from '../context.js';
import type { CheckedSpec } from '../specs/checked.js';
import { firstCommands } from './to-be-run.js';

export interface Call extends Omit<Invocation, 'directory'> {
  at: Command;
  /** The folders that it may run in. */
  folders: string[];
  /** The spec does not say where it runs, or may have forgotten an earlier `cd`. */
  anywhere: boolean;
}

const MAX_FOLDER_DEPTH = 8;

/** Whether a folder has a file that defines scripts or targets. */
type IsProject = (folder: string) => boolean;

const MAX_FOLDER_LENGTH = 500;
/** A folder of the author's machine. */
const OUTSIDE = '/';

/** Authors write each `cd` either from where the last one ended or from the root. */
function moved(from: string, to: string, isProject: IsProject): string {
  if (/^[/~$]/.test(to) || from.length + to.length > MAX_FOLDER_LENGTH) return OUTSIDE;
  const [onward, afresh] = [posix.join(from, to, '.'), posix.join(to, '.')];
  return !isProject(onward) && isProject(afresh) ? afresh : onward;
}

/** The scripts and targets that the spec means to run. */
function callsOf({ commands }: SpecDocument, isProject: IsProject): Call[] {
  return commands.filter(isMeant).flatMap((command) =>
    invocationsOf(command.words).map(({ directory, ...invocation }) => {
      const moves = [...command.folders, ...(directory === undefined ? [] : [directory])];
      return {
        ...invocation,
        at: command,
        folders:
          moves.length === 0 ? [] : [moves.reduce((from, to) => moved(from, to, isProject), '.')],
        anywhere: directory === undefined && command.isLoose,
      };
    }),
  );
}

/** Where a command without a `cd` may be meant to run: the root, or a project that the spec is about. */
function likelyFolders({ document, references }: CheckedSpec, calls: Call[]): string[] {
  const paths = [
    document.path,
    ...references.map(({ targetPath, text }) => targetPath ?? text),
    ...document.snippets.flatMap(({ form, text }) =>
      form === 'span' ? text.replace(/^cd /, '') : [],
    ),
    ...calls.flatMap(({ folders }) => folders),
  ];
  return [
    ...new Set(['.', ...paths.flatMap((path) => lineageOf(path).slice(0, MAX_FOLDER_DEPTH))]),
  ];
}

/** Those that run in a project of this repository, each with the folders that it may run in. */
export function placedCalls(spec: CheckedSpec, context: Context): Call[] {
  const isProject = (folder: string): boolean =>
    ['package.json', 'composer.json', ...MAKEFILES].some((name) =>
      context.merged.entries.has(posix.join(folder, name)),
    );
  const calls = firstCommands(callsOf(spec.document, isProject), spec, context);
  if (calls.length === 0) return [];
  const likely = likelyFolders(spec, calls).filter(isProject);
  // Once the spec has gone into a project that is not here, such as a submodule, it may still be there.
  const leaves = calls.findIndex(({ folders }) =>
    folders.some((it) => it !== OUTSIDE && !isProject(it)),
  );
  return calls
    .filter(({ folders, anywhere }, index) =>
      anywhere ? leaves === -1 || index < leaves : folders.every(isProject),
    )
    .map((call) => ({
      ...call,
      folders: call.anywhere ? [...call.folders, ...likely] : call.folders,
    }));
}
