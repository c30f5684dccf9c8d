import { nearSpelling } from '../../core/spelling.js';
import type { Operation, Requirement } from '../../spec/openspec/requirements.js';

/** Why `openspec archive` would refuse an operation. */
export interface ArchiveFault {
  operation: Operation;
  kind: 'repeated' | 'no-scenario' | 'absent' | 'old-name' | 'exists' | 'drops';
  /** The name that was probably meant, or the scenarios that would be dropped. */
  names: string[];
}

type Cause = Omit<ArchiveFault, 'operation'>;
type Requirements = ReadonlyMap<string, Requirement>;

function folded(name: string): string {
  return name.toLowerCase().replace(/\s+/g, ' ');
}

/** The one name that differs by a slip, or holds the other. */
function absent(name: string, requirements: Requirements): Cause {
  const known = [...requirements.keys()];
  const [only, another] = known.filter(
    (it) => folded(it).includes(folded(name)) || folded(name).includes(folded(it)),
  );
  const nearest = nearSpelling(name, known) ?? (another ? undefined : only);
  return { kind: 'absent', names: nearest === undefined ? [] : [nearest] };
}

/** Against the main spec as the operations before have left it. What is applied already passes. */
function conflictOf(operation: Operation, requirements: Requirements): Cause | null {
  const { name } = operation;
  const current = requirements.get(name);
  const isMisspelt = !current && [...requirements.keys()].some((it) => folded(it) === folded(name));
  switch (operation.section) {
    case 'RENAMED': {
      const hasNewName = requirements.has(operation.newName);
      if (current) return hasNewName ? { kind: 'exists', names: [operation.newName] } : null;
      return hasNewName ? null : absent(name, requirements);
    }
    case 'REMOVED':
      return isMisspelt ? absent(name, requirements) : null;
    case 'MODIFIED': {
      if (!current) return absent(name, requirements);
      const dropped = current.scenarios.filter((it) => !operation.scenarios.includes(it));
      return dropped.length > 0 ? { kind: 'drops', names: dropped } : null;
    }
    case 'ADDED':
      return current && current.text !== operation.text ? { kind: 'exists', names: [name] } : null;
  }
}

/** What is wrong with an operation whatever the main spec says. */
function faultOf(operation: Operation, earlier: Operation | undefined): Cause | null {
  if (earlier?.section === 'RENAMED' && operation.section === 'MODIFIED') {
    return { kind: 'old-name', names: [earlier.newName] };
  }
  const reusesName = earlier?.section === 'RENAMED' && operation.section === 'ADDED';
  if (earlier && !reusesName) return { kind: 'repeated', names: [] };
  const lacksScenario = 'scenarios' in operation && operation.scenarios.length === 0;
  return lacksScenario ? { kind: 'no-scenario', names: [] } : null;
}

/** Applies the operations as OpenSpec 1.10 does, but goes on after a refusal. */
export function refusalsOf(
  operations: readonly Operation[],
  mainSpec: Requirements,
): ArchiveFault[] {
  const requirements = new Map(mainSpec);
  const applied = new Map<string, Operation>();
  return operations.flatMap((operation) => {
    const { name } = operation;
    const cause = faultOf(operation, applied.get(name)) ?? conflictOf(operation, requirements);
    const current = requirements.get(name);
    applied.set(name, operation);
    if (operation.section === 'RENAMED' && current) {
      requirements.delete(name);
      requirements.set(operation.newName, current);
    }
    return cause ? { operation, ...cause } : [];
  });
}
