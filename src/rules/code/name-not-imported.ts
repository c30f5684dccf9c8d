import { memberOf, type CodeReference, rootOf } from '../../code/model.js';
import { flatMapAsync } from '../../core/group.js';
import { wholeWord } from '../../core/words.js';
import type { Context } from '../../engine/context.js';
import { eachSpec, type Rule } from '../../engine/rule.js';
import { isSaidToBeBrought } from '../../spec/search.js';
import { freeNames } from './free-names.js';
import { placeIn, type Proposal, proposalsOf } from './proposals.js';
import { codeOf } from './repository-code.js';

/** The modules that the spec's code for a file takes single names from. */
function namedModules({ scopes }: Proposal): Extract<CodeReference, { kind: 'module' }>[] {
  const imports = scopes.flatMap(({ planned }) => planned.flatMap((source) => source.imports));
  return imports.flatMap(({ reference }) => {
    const root = rootOf(reference);
    return root.kind === 'module' && root !== reference ? root : [];
  });
}

/** Whether other code of the spec gives the name to a file that is called as the module is. */
function isProposedIn(specifier: string, name: string, proposals: Proposal[]): boolean {
  const stem = /\w+(?=(\.js)?$)/.exec(specifier)?.[0];
  return proposals.some(
    ({ source, scopes }) =>
      source.definitions.some((it) => it.name === name && !it.owner && !it.isPrivate) &&
      scopes.every(({ path }) => path !== null && /\w+(?=\.\w+$)/.exec(path)?.[0] === stem),
  );
}

async function moduleWith(
  name: string,
  proposal: Proposal,
  proposals: Proposal[],
  context: Context,
): Promise<string | undefined> {
  const [scope, another] = proposal.scopes;
  if (!scope?.path || another) return undefined;
  const text = await context.merged.text(scope.path);
  if (wholeWord(name).test(text ?? '')) return undefined;
  const [specifier] = await flatMapAsync(namedModules(proposal), async (module) => {
    const reference = memberOf(module, name) ?? module;
    const answer = await context.ask(codeOf).follow({ line: 1, role: 'member', reference }, scope);
    const isThere = 'found' in answer || isProposedIn(module.specifier, name, proposals);
    return isThere ? [module.specifier] : [];
  });
  return specifier;
}

export const nameNotImported: Rule = {
  name: 'NAME_NOT_IMPORTED',
  category: 'CONTEXT',
  severity: 'WARN',
  docs: {
    summary: "The spec's code uses a name that its own import line leaves out.",
    description:
      'The code for a file imports some names from a module of the repository, and uses another name of that module which neither the spec nor the file imports. Code that shows no import from that module raises nothing.',
    wrong: "import { login } from './auth'; logout();",
    right: "import { login, logout } from './auth'; logout();",
  },
  check: eachSpec(async (spec, context) => {
    const proposals = await context.ask(proposalsOf)(spec);
    return flatMapAsync(proposals, (proposal) =>
      flatMapAsync(freeNames(proposal), async ({ name, line }) => {
        const module = await moduleWith(name, proposal, proposals, context);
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
