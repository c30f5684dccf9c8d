import type { Command } from '../../spec/spec.js';
import { isMeant } from '../../spec/steps.js';
import { isProposed } from '../code/open-code.js';
import { type Context, notRun } from '../context.js';
import { perSpec } from '../per-spec.js';
import type { CheckedSpec } from '../specs/checked.js';
import { progressOf } from '../work/progress.js';
import { pathInCheckout } from './checkout.js';

export function firstCommands<Item>(
  all: Item[],
  { document }: CheckedSpec,
  { settings, skip }: Context,
): Item[] {
  if (all.length > settings.max_matches) {
    const why = `It has more than \`max_matches\` (${settings.max_matches}) allows.`;
    skip({ ...notRun("the spec's last commands", why), spec: document.path });
  }
  return all.slice(0, settings.max_matches);
}

const LEAVES = /^([/~$]|\.\.\/\w|[A-Z]:)/;

/** A `cd` to the author's clone leads to the root. */
async function fromRoot(command: Command, { ask }: Context): Promise<Command> {
  const last = command.folders.findLastIndex((it) => LEAVES.test(it));
  const folder = last < 0 ? null : await ask(pathInCheckout)(command.folders[last] ?? '');
  if (folder === null) return command;
  return { ...command, folders: [folder, ...command.folders.slice(last + 1)] };
}

/** Those that are still to be run in this repository. */
export async function toBeRun(
  commands: Command[],
  spec: CheckedSpec,
  context: Context,
): Promise<Command[]> {
  const meant = commands.filter(isMeant);
  if (meant.length === 0 || context.ask(progressOf)(spec).state === 'finished') return [];
  const placed = await Promise.all(meant.map((it) => fromRoot(it, context)));
  const here = placed.filter(({ folders }) => !folders.some((it) => LEAVES.test(it)));
  return firstCommands(here, spec, context);
}

/** A shared query: the spec's own commands that are still to be run here. */
export function openCommands(context: Context): (spec: CheckedSpec) => Promise<Command[]> {
  return perSpec((spec) => toBeRun(spec.document.commands, spec, context));
}

/** The open commands of a spec that is only proposed. Once the work is done, its checks have been run. */
export async function openChecks(spec: CheckedSpec, context: Context): Promise<Command[]> {
  const commands = await context.ask(openCommands)(spec);
  return commands.length > 0 && isProposed(spec, context) ? commands : [];
}
