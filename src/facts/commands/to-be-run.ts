import type { Command } from '../../spec/spec.js';
import { isMeant } from '../../spec/steps.js';
import { type Context, notRun } from '../context.js';
import type { CheckedSpec } from '../specs/checked.js';
import { progressOf } from '../work/progress.js';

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

/** Those that are still to be run in this repository. */
export function toBeRun(commands: Command[], spec: CheckedSpec, context: Context): Command[] {
  const meant = commands.filter(
    (it) => isMeant(it) && !it.folders.some((folder) => /^([/~$]|\.\.\/\w|[A-Z]:)/.test(folder)),
  );
  const isFinished = meant.length === 0 || context.ask(progressOf)(spec).state === 'finished';
  return isFinished ? [] : firstCommands(meant, spec, context);
}
