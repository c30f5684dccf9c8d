import { posix } from 'node:path';
import { fileNameOf } from '../../core/paths.js';
import { madeBy } from '../../spec/commands/needs.js';
import type { Command } from '../../spec/spec.js';
import { isMeant } from '../../spec/steps.js';
import { type Context, notRun } from '../context.js';
import type { CheckedSpec } from '../specs/checked.js';
import { progressOf } from '../work/progress.js';

/** The paths that a spec and its siblings may bring about. It errs towards more. */
export function plannedPaths({ document, siblings }: CheckedSpec): string[] {
  const paths = [document, ...siblings].flatMap(({ steps, commands, listings }) => [
    ...steps
      .filter(({ action }) => action === 'create' || action === 'change')
      .map((it) => it.text),
    ...listings.flatMap(({ role, files }) => (role === 'proposed' ? files : [])),
    ...commands.flatMap(({ words }) => madeBy(words)),
  ]);
  return [...new Set(paths.map((path) => posix.join(path, '.')))];
}

/** Whether the feature writes a manifest of this name that is not there yet. */
export function addsManifest(
  planned: readonly string[],
  name: string,
  { merged }: Context,
): boolean {
  return planned.some(
    (path) => fileNameOf(path) === name && merged.index.endingIn(path).length === 0,
  );
}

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

/** Those that are still to be run in this repository. A scaffold brings what no spec lists. */
export function toBeRun(commands: Command[], spec: CheckedSpec, context: Context): Command[] {
  const meant = commands.filter(
    (it) => isMeant(it) && !it.folders.some((folder) => /^([/~$]|\.\.\/\w|[A-Z]:)/.test(folder)),
  );
  if (meant.length === 0 || context.ask(progressOf)(spec).state === 'finished') return [];
  const isScaffolded = [spec.document, ...spec.siblings].some((it) => it.bringsInProject);
  return isScaffolded ? [] : firstCommands(meant, spec, context);
}
