import type { Command } from '../../spec/spec.js';
import { type Manager, MANAGERS } from '../../vocabulary/tools.js';
import { codeOf } from '../code/repository-code.js';
import { openCommands } from '../commands/to-be-run.js';
import { type Claim, type ClaimKind, unknown } from './claim.js';
import { claimsOf } from './resolve.js';

interface ManagerClaim extends Claim {
  at: Command;
  manager: Manager;
}

/** The manager that the project uses instead, and the file that shows it. */
interface ManagerLack {
  rival: string;
  path: string;
}

/** The lock file or build file without which a manager's command fails. */
const MANAGER: ClaimKind<ManagerClaim, ManagerLack> = {
  noun: 'package manager',
  lookUp({ manager }, { context }) {
    const fileOf = ({ files }: Manager): string | undefined =>
      files.flatMap((name) => context.ask(codeOf).files.named(name))[0];
    if (fileOf(manager) !== undefined) return { is: 'found', path: fileOf(manager) };
    const rival = MANAGERS.find((group) => group.includes(manager))?.find(fileOf);
    return rival
      ? { is: 'absent', lack: { rival: rival.name, path: fileOf(rival) ?? '' }, near: rival.name }
      : unknown('no file shows which manager the project uses');
  },
  plannedBy: ({ manager: { files, making } }, _, { effects }) =>
    files.map((name) => effects.writes(name)).find(Boolean) ??
    effects.search(({ commands }) => commands.find((it) => making.test(it.words.join(' ')))?.line),
};

export const neededManagers = claimsOf(MANAGER, async (spec, { ask }) =>
  (await ask(openCommands)(spec)).flatMap((at) => {
    const command = at.words.join(' ');
    const manager = MANAGERS.flat().find(({ needing }) => needing.test(command));
    return manager ? { at, name: manager.name, manager } : [];
  }),
);
