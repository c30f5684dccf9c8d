import { type CodeReference, rootOf } from '../../code/model.js';
import type { Proposal } from './proposals.js';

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
  const planned = scopes.flatMap((scope) => scope.planned);
  const imports = planned.flatMap((it) => it.imports);
  // Such an import may bring any name.
  if (imports.some(({ as }) => as === '*')) return [];
  const bound = new Set([
    ...source.locals,
    ...imports.map(({ as }) => as),
    ...planned.flatMap(({ definitions }) => definitions.map(({ name }) => name)),
  ]);
  const names = source.uses.flatMap(({ reference, role, line }) => {
    const root = rootOf(reference);
    if (role === 'fixture' || root.kind !== 'name' || bound.has(root.name)) return [];
    return { name: root.name, line, isCalled: reference === root || isCall(reference) };
  });
  return names
    .sort((a, b) => a.line - b.line)
    .filter(({ name }, index) => names.findIndex((it) => it.name === name) === index);
}
