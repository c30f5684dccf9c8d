import type { CodeFiles } from '../files.js';
import type { Declared, Lookup } from '../lookup.js';
import { type CodeReference, type Definition, ITEM, type TypeShape } from '../model.js';
import { memberIn } from './members.js';
import { nameIn } from './names.js';
import {
  type Answer,
  followFrom,
  MAX_DEPTH,
  OF_THE_SPEC,
  type Scope,
  type SearchState,
  TOO_FAR,
} from './search.js';
import { declaredIn, nameInlineType, onlyOne, type Target } from './target.js';

type Link = Extract<CodeReference, { of: CodeReference }>;

function inlineType(shape: TypeShape, { path, planned }: Scope): Lookup<Target> {
  if (path === null) return OF_THE_SPEC;
  const definition: Definition = { name: '', kind: 'type', line: 1, lastLine: 1, shape };
  return { found: { declared: declaredIn({ path, planned }, [definition]) } };
}

async function followRoot(
  reference: Exclude<CodeReference, Link>,
  scope: Scope,
  search: SearchState,
): Answer {
  if (reference.kind === 'name') return nameIn(scope, reference.name, search);
  if (reference.kind === 'inline') return inlineType(reference.shape, scope);
  const module = await scope.language.resolve?.(reference.specifier, scope.path, search.files);
  if (!module) return { unknown: `imports of ${scope.language.name} are not followed` };
  return 'found' in module ? { found: { module: module.found } } : module;
}

async function followLink(
  reference: Link,
  of: { found: Target },
  scope: Scope,
  search: SearchState,
): Answer {
  if (reference.kind === 'instance') return of;
  if (reference.kind === 'member') {
    const answer = await memberIn(of.found, reference.name, search);
    if (!('absent' in answer)) return answer;
    if (answer.absent.kind === 'member' && answer.absent.owners[0]?.definition.shape?.isMixin)
      return { unknown: 'a class that it is mixed into may have it' };
    if (reference.name.startsWith(ITEM)) return { unknown: 'what it holds is not written down' };
    return scope.language.implicit?.test(reference.name)
      ? { unknown: 'every object has it' }
      : answer;
  }
  // Calling a variable may run anything.
  const callee = ['name', 'member'].includes(reference.of.kind) ? onlyOne(of) : undefined;
  if (!callee || callee.definition.kind === 'value')
    return { unknown: 'its signature is not known' };
  const { kind, signature, value, isAsync } = callee.definition;
  // A type of any kind may be made awaitable, and then gives something else.
  if (reference.kind === 'result' && reference.isAwaited !== (isAsync === true))
    return { unknown: 'it is a promise' };
  if (reference.kind === 'result' && kind === 'type') return of;
  const type = reference.kind === 'result' ? value : signature?.parameters[reference.index]?.type;
  return nameInlineType(
    await followFrom(callee, type, search),
    callee,
    reference.kind === 'result',
  );
}

async function follow(reference: CodeReference, scope: Scope, search: SearchState): Answer {
  if (search.depth > MAX_DEPTH) return TOO_FAR;
  const links: Link[] = [];
  let root = reference;
  for (; 'of' in root; root = root.of) links.push(root);
  let answer = await followRoot(root, scope, search);
  const via: Declared[] = [];
  for (const link of links.reverse()) {
    if (!('found' in answer)) break;
    const callee = link.kind === 'result' ? onlyOne(answer) : undefined;
    if (callee?.definition.kind === 'function' && !callee.planned) via.push(callee);
    answer = await followLink(link, answer, scope, search);
  }
  return 'absent' in answer && answer.absent.kind === 'member'
    ? { absent: { ...answer.absent, via } }
    : answer;
}

/** Finds what a reference means in the repository, or its first link that the repository lacks. */
export function followerIn(files: CodeFiles): (reference: CodeReference, scope: Scope) => Answer {
  const search: SearchState = { files, depth: 0, answers: new Map(), follow, memberIn };
  return async (reference, scope) => {
    const answer = await follow(reference, scope, search);
    if (answer === TOO_FAR) files.skip("a name in the spec's code", TOO_FAR.unknown);
    const declared = 'found' in answer && 'declared' in answer.found ? answer.found.declared : [];
    return declared.some(({ planned }) => planned) ? OF_THE_SPEC : answer;
  };
}
