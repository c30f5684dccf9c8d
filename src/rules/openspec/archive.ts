import { nearSpelling } from '../../core/spelling.js';
import type { Operation, Requirement } from '../../spec/openspec/requirements.js';

/** Why `openspec archive` would refuse an operation. */
export interface ArchiveFault {
  operation: Operation;
  kind: 'repeated' | 'no-scenario' | 'absent' | 'old-name' | 'exists' | 'drops';
  /** The name that was probably meant, or the scenarios that would be dropped. */
  names: string[];
  /** One or two scenarios go and as many come, so they are probably renamed. */
  isReplacement?: boolean;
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
  // OpenSpec takes two names that differ only in case or spacing for a slip.
  const alike = (written: string): string[] =>
    [...requirements.keys()].filter((it) => it !== name && folded(it) === folded(written));
  switch (operation.section) {
    case 'RENAMED': {
      const taken = alike(operation.newName);
      if (current) return taken.length > 0 ? { kind: 'exists', names: taken } : null;
      return requirements.has(operation.newName) ? null : absent(name, requirements);
    }
    case 'REMOVED':
      return !current && alike(name).length > 0 ? absent(name, requirements) : null;
    case 'MODIFIED': {
      if (!current) return absent(name, requirements);
      const dropped = current.scenarios.filter((it) => !operation.scenarios.includes(it));
      const isReplacement =
        dropped.length <= 2 && operation.scenarios.length >= current.scenarios.length;
      return dropped.length > 0 ? { kind: 'drops', names: dropped, isReplacement } : null;
    }
    case 'ADDED': {
      if (current?.text === operation.text) return null;
      const taken = current ? [name] : alike(name);
      return taken.length > 0 ? { kind: 'exists', names: taken } : null;
    }
  }
}

/** What is wrong with an operation whatever the main spec says. */
function faultOf(operation: Operation, earlier: Operation | undefined): Cause | null {
  if (earlier?.section === 'RENAMED' && operation.section === 'MODIFIED') {
    return { kind: 'old-name', names: [earlier.newName] };
  }
  const reusesName = earlier?.section === 'RENAMED' && operation.section === 'ADDED';
  if (earlier && !reusesName) return { kind: 'repeated', names: [] };
  const lacksScenario = 'hasSteps' in operation && !operation.hasSteps;
  return lacksScenario ? { kind: 'no-scenario', names: [] } : null;
}

/** Applies the operations as OpenSpec 1.13 does, but goes on after a refusal. */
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
