import { type CodeReference, rootOf } from '../../code/model.js';
import { groupBy } from '../../core/group.js';
import type { Proposal } from '../../facts/code/proposals.js';

export interface FreeName {
  name: string;
  line: number;
  isCalled: boolean;
}

function isCall(reference: CodeReference): boolean {
  if (!('of' in reference)) return false;
  return reference.of.kind === 'name' ? reference.kind === 'result' : isCall(reference.of);
}

/** The names that are called or have a member taken, and that the spec's code for the file does not bind. */
export function freeNames({ source, scopes }: Proposal): FreeName[] {
  const files = scopes.map(({ planned }) => planned);
  // Such an import may bring any name.
  if (files.some(({ wildcards }) => wildcards.length > 0)) return [];
  const isBound = (name: string): boolean =>
    source.locals.has(name) ||
    files.some((it) => it.importOf(name) !== undefined || it.definitions(name).length > 0);
  const names = source.uses.flatMap(({ reference, role, line }) => {
    const root = rootOf(reference);
    if (role === 'fixture' || root.kind !== 'name' || isBound(root.name)) return [];
    return { name: root.name, line, isCalled: reference === root || isCall(reference) };
  });
  names.sort((a, b) => a.line - b.line);
  return [...groupBy(names, ({ name }) => name).values()].flatMap((uses) => uses.slice(0, 1));
}
