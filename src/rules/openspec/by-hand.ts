import { textOf } from '../../core/ports/repository.js';
import type { Context } from '../../facts/context.js';
import { changeOf } from '../../spec/openspec/paths.js';
import { readDelta, readRequirements, type Requirement } from '../../spec/openspec/requirements.js';
import type { Delta } from './deltas.js';

/** Archived changes are named by date, so the last ones show what the team does now. */
const RECENT_DELTAS = 20;

/** Whether the delta reaches its main spec without `openspec archive`, whose refusal then does no harm. */
export async function isAppliedByHand(
  { path, operations }: Delta,
  mainSpec: ReadonlyMap<string, Requirement>,
  { merged }: Context,
): Promise<boolean> {
  const [, changes = '', change = ''] = /^(.*\/)([^/]+)\/$/.exec(changeOf(path) ?? '') ?? [];
  const archived = merged.entries
    .startingWith(`${changes}archive/`)
    .filter((it) => it.endsWith('/spec.md'));
  if (archived.some((it) => it.replace(/archive\/[\d-]{11}/, '').startsWith(`${changes}${change}/`)))
    return true;
  const written = operations.length > 0 ? operations : [...readRequirements((await merged.text(path)) ?? '').values()];
  if (written.length > 0 && written.every((it) => 'text' in it && mainSpec.get(it.name)?.text === it.text))
    return true;
  const recent = await merged.read(operations.length > 0 ? [] : archived.sort().slice(-RECENT_DELTAS));
  return [...recent.values()].some((it) => readDelta(textOf(it) ?? '').length === 0);
}
