import { type CodeReference, moduleAt, named, rootOf } from '../../code/model.js';
import { groupBy } from '../../core/group.js';
import { once } from '../../core/once.js';
import type { Context } from '../context.js';
import type { Proposal } from './proposals.js';
import { codeOf } from './repository-code.js';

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
  if (scopes.some(({ language }) => language.hasAmbientNames)) return [];
  const files = scopes.map(({ planned }) => planned);
  // Such an import may bring any name.
  if (files.some(({ wildcards }) => wildcards.length > 0)) return [];
  const isBound = (name: string): boolean =>
    files.some(
      (it) =>
        it.hasLocal(name) || it.importOf(name) !== undefined || it.definitions(name).length > 0,
    );
  const names = source.uses.flatMap(({ reference, role, line }) => {
    const root = rootOf(reference);
    if (role === 'fixture' || root.kind !== 'name' || isBound(root.name)) return [];
    const isCalled = reference === root || isCall(reference);
    const mayBePackage =
      !isCalled && scopes.some((it) => it.language.packageNames?.test(root.name));
    return mayBePackage ? [] : { name: root.name, line, isCalled };
  });
  names.sort((a, b) => a.line - b.line);
  return [...groupBy(names, ({ name }) => name).values()].flatMap((uses) => uses.slice(0, 1));
}

/** Whether code of the spec gives the name to a file that is called as the module is. */
function proposedIn(proposals: Proposal[]): (specifier: string, name: string) => boolean {
  const exported = proposals.flatMap(({ source, scopes }) =>
    source.definitions
      .filter((it) => !it.owner && !it.isPrivate)
      .map(({ name }) => ({ name, scopes })),
  );
  const byName = groupBy(exported, ({ name }) => name);
  return (specifier, name) =>
    (byName.get(name) ?? []).some(({ scopes }) =>
      scopes.every(
        ({ path }) =>
          path !== null &&
          /\w+(?=\.\w+$)/.exec(path)?.[0] === /\w+(?=(\.js)?$)/.exec(specifier)?.[0],
      ),
    );
}

/** Finds the module that has a name, among those that the spec's code for a file takes names from. */
export function moduleFinder(
  proposals: Proposal[],
  context: Context,
): (name: string, scope: Proposal['scopes'][number]) => Promise<string | undefined> {
  const isProposedIn = proposedIn(proposals);
  return once(
    async (name, scope) => {
      const code = context.ask(codeOf);
      // What the file's own package declares needs no import.
      if (
        'found' in (await code.follow({ line: 1, role: 'member', reference: named(name) }, scope))
      )
        return undefined;
      // In turn, to spare memory. Following the imports has gathered the reads.
      for (const specifier of scope.planned.namedModules) {
        const reference = { kind: 'member', of: moduleAt(specifier), name } as const;
        const answer = await code.follow({ line: 1, role: 'member', reference }, scope);
        if ('found' in answer || isProposedIn(specifier, name)) return specifier;
      }
      return undefined;
    },
    ([name, { path }]) => `${name} ${path ?? ''}`,
  );
}
