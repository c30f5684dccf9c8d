import { moduleAt } from '../../code/model.js';
import { flatMapAsync, groupBy } from '../../core/group.js';
import { once } from '../../core/once.js';
import { wholeWord } from '../../core/words.js';
import { placeIn, type Proposal, proposalsOf } from '../../facts/code/proposals.js';
import { codeOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { isSaidToBeBrought } from '../../spec/search.js';
import { eachSpec, type Rule } from '../rule.js';
import { freeNames } from './free-names.js';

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
function moduleFinder(
  proposals: Proposal[],
  context: Context,
): (name: string, scope: Proposal['scopes'][number]) => Promise<string | undefined> {
  const isProposedIn = proposedIn(proposals);
  return once(
    async (name, scope) => {
      if (!scope.path || wholeWord(name).test((await context.merged.text(scope.path)) ?? ''))
        return undefined;
      // In turn, to spare memory. Following the imports has gathered the reads.
      for (const specifier of scope.planned.namedModules) {
        const reference = { kind: 'member', of: moduleAt(specifier), name } as const;
        const answer = await context
          .ask(codeOf)
          .follow({ line: 1, role: 'member', reference }, scope);
        if ('found' in answer || isProposedIn(specifier, name)) return specifier;
      }
      return undefined;
    },
    ([name, { path }]) => `${name} ${path ?? ''}`,
  );
}

export const nameNotImported: Rule = {
  name: 'NAME_NOT_IMPORTED',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: "The spec's code uses a name that its own import line leaves out.",
    description:
      'The code for a file imports some names from a module of the repository, and uses another name of that module which neither the spec nor the file imports. Code that shows no import from that module raises nothing.',
    wrong: "import { login } from './auth'; logout();",
    right: "import { login, logout } from './auth'; logout();",
  },
  check: eachSpec(async (spec, context) => {
    const proposals = await context.ask(proposalsOf)(spec);
    const moduleWith = moduleFinder(proposals, context);
    return flatMapAsync(proposals, (proposal) =>
      flatMapAsync(freeNames(proposal), async ({ name, line }) => {
        const [scope, another] = proposal.scopes;
        const module = scope && !another ? await moduleWith(name, scope) : undefined;
        if (module === undefined || isSaidToBeBrought(spec.document, name)) return [];
        return [
          {
            at: placeIn(proposal.listing, line),
            subject: name,
            title: `\`${name}\` is used but not imported`,
            message: `The spec's code imports other names from \`${module}\`, but not \`${name}\`.`,
            remedy: `Add \`${name}\` to the import from \`${module}\`.`,
            fingerprint: module,
          },
        ];
      }),
    );
  }),
};
