import type { MissingLink } from '../../lookup.js';
import { ITEM } from '../../model.js';

/** Python's attributes and protocols often hold an object of another class, such as a test's fake. */
export function mayBeStandIn(lack: MissingLink): boolean {
  if (lack.kind !== 'member' || !lack.owners[0]?.path.endsWith('.py')) return false;
  const bases = lack.owners.flatMap(({ definition }) => definition.shape?.bases ?? []);
  return (
    bases.some((it) => it && 'name' in it && it.name === 'Protocol') ||
    (lack.via ?? []).some(
      ({ definition: { kind, name } }) => kind === 'value' && !name.startsWith(ITEM),
    )
  );
}
