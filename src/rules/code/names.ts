import { withTheirMembers } from '../../code/code-index.js';
import { nearestName } from '../../code/nearest.js';
import { codeOf, versionsOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';

export function namedFiles({ references }: CheckedSpec): string[] {
  return [...new Set(references.flatMap(({ path }) => path ?? []))];
}

/** Whether neither base nor the branch has the word in any file of code. */
export async function isNowhere(
  name: string,
  spec: CheckedSpec,
  { ask }: Context,
): Promise<boolean> {
  for (const code of ask(versionsOf)) {
    if ((await code.holds(name, namedFiles(spec))) !== false) return false;
  }
  return true;
}

/** The nearest name that one of these files declares. */
export async function nearestIn(
  name: string,
  paths: string[],
  { ask }: Context,
): Promise<string | null> {
  const sources = await Promise.all(paths.map((path) => ask(codeOf).files.source(path)));
  const definitions = sources.flatMap((it) => withTheirMembers(it?.definitions ?? []));
  return nearestName(
    name,
    definitions.map((it) => it.name),
  );
}
