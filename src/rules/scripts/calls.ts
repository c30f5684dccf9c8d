import { posix } from 'node:path';
import { type Invocation, invocationsOf } from '../../spec/commands/invocation.js';
import type { Command, SpecDocument } from '../../spec/spec.js';
import { isMeant } from '../../spec/steps.js';

export interface Call extends Omit<Invocation, 'directory'> {
  command: Command;
  /** The folders that it may run in. */
  folders: string[];
  /** The spec does not say where it runs, or may have forgotten an earlier `cd`. */
  anywhere: boolean;
}

/** The file that should define a call's name and does not. */
export interface Lack {
  path: string;
  defined: string[];
}

/** Whether a folder has a `package.json` or a makefile. */
type IsProject = (folder: string) => boolean;

const MAX_FOLDER_LENGTH = 500;
/** A folder of the author's machine. */
export const OUTSIDE = '/';

/** Authors write each `cd` either from where the last one ended or from the root. */
function moved(from: string, to: string, isProject: IsProject): string {
  if (/^[/~$]/.test(to) || from.length + to.length > MAX_FOLDER_LENGTH) return OUTSIDE;
  const [onward, afresh] = [posix.join(from, to, '.'), posix.join(to, '.')];
  return !isProject(onward) && isProject(afresh) ? afresh : onward;
}

/** The scripts and targets that the spec means to run. */
export function callsOf({ commands }: SpecDocument, isProject: IsProject): Call[] {
  return commands.filter(isMeant).flatMap((command) =>
    invocationsOf(command.words).map(({ directory, ...invocation }) => {
      const moves = [...command.folders, ...(directory === undefined ? [] : [directory])];
      return {
        ...invocation,
        command,
        folders:
          moves.length === 0 ? [] : [moves.reduce((from, to) => moved(from, to, isProject), '.')],
        anywhere: directory === undefined && command.isLoose,
      };
    }),
  );
}
