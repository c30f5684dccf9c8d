import { folderOf } from '../../core/paths.js';
import { IMPLICIT_EXPORTS, IMPLICIT_MEMBERS } from '../../vocabulary/library-types.js';
import type { CodeFiles } from '../files.js';
import type { Declared, Lookup } from '../lookup.js';
import { awaited, CALL, type CodeReference, type Definition, FIXTURES, ITEM } from '../model.js';
import { argumentAt, withArguments } from './generics.js';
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
import {
  declaredIn,
  nameInlineType,
  onlyOne,
  taking,
  type Target,
  withOneResult,
} from './target.js';

type Link = Extract<CodeReference, { of: CodeReference }>;
type Root = Exclude<CodeReference, Link>;
type Inline = Extract<Root, { kind: 'inline' }>;
type Found = Record<'found', Target>;

function inlineType(
  { shape, holder }: Omit<Inline, 'kind'>,
  { path, planned, given }: Scope,
): Lookup<Target> {
  if (path === null) return OF_THE_SPEC;
  const definition: Definition = { name: '', kind: 'type', line: 1, lastLine: 1, shape, ...holder };
  return { found: { declared: declaredIn({ path, planned, given }, [definition]) } };
}

/** What stands in for pytest's fixtures, if the spec's code has one of this name. */
function proposedFixture(name: string, scope: Scope): Lookup<Target> | null {
  const members = [...(scope.planned?.definitions(name) ?? [])];
  if (members.length > 0) return inlineType({ shape: { members, bases: [] } }, scope);
  const others = [...(scope.planned?.others.values() ?? [])];
  return others.some((it) => it.definitions(name).length > 0) ? OF_THE_SPEC : null;
}

/** `taken` is the member that the next link takes. */
async function followRoot(root: Root, scope: Scope, search: SearchState, taken: string): Answer {
  if (root.kind === 'name')
    return withArguments(await nameIn(scope, root.name, search), root, scope);
  if (root.kind === 'typeParameter') return argumentAt(root.index, scope, search);
  if (root.kind === 'inline') return inlineType(root, scope);
  const fixture = root.specifier === FIXTURES ? proposedFixture(taken, scope) : null;
  if (fixture) return fixture;
  const module = await scope.language.resolve?.(root.specifier, scope.path, search.files, taken);
  if (!module) return { unknown: `imports of ${scope.language.name} are not followed` };
  return 'found' in module ? { found: { module: module.found } } : module;
}

/** Calling a variable may run anything, unless its type is that of a function. */
async function calleeOf(link: Link, of: Found, search: SearchState): Promise<Declared | undefined> {
  const only = link.kind === 'result' ? withOneResult(taking(of.found, link.count)) : onlyOne(of);
  if (!only) return undefined;
  const { kind, signature } = only.definition;
  const isNamed = ['name', 'member'].includes(link.of.kind) && kind !== 'value';
  return isNamed && (link.kind === 'result' || signature)
    ? only
    : onlyOne(await memberIn(of.found, CALL, search));
}

async function followLink(link: Link, of: Found, scope: Scope, search: SearchState): Answer {
  // In a piece of code, a variable that is not shown may have the name of a module.
  const isModule =
    'module' in of.found || of.found.declared.some((it) => it.definition.value?.kind === 'module');
  if (link.kind === 'instance') return isModule ? { unknown: 'a module is no value' } : of;
  if (link.kind === 'member') {
    const answer = await memberIn(of.found, link.name, search);
    if (!('absent' in answer)) return withArguments(answer, link, scope);
    if (answer.absent.kind === 'member' && answer.absent.owners[0]?.definition.shape?.isMixin)
      return { unknown: 'a class that it is mixed into may have it' };
    // In a piece of code, a variable that is not shown may have the name of a type.
    if (
      link.of.kind === 'name' &&
      /^[a-z]/.test(link.of.name) &&
      onlyOne(of)?.definition.kind === 'type'
    )
      return { unknown: 'it may be a variable' };
    if (link.name.startsWith(ITEM)) return { unknown: 'what it holds is not written down' };
    const ofModule = answer.absent.kind === 'export' ? IMPLICIT_EXPORTS[scope.language.name] : null;
    const implicit = ofModule ?? IMPLICIT_MEMBERS[scope.language.name];
    return implicit?.test(link.name) ? { unknown: 'every object has it' } : answer;
  }
  const callee = await calleeOf(link, of, search);
  if (!callee) return { unknown: 'its signature is not known' };
  const { kind, signature, value, isAsync, isInferred } = callee.definition;
  // A type of any kind may be made awaitable, and then gives something else.
  const isOfPromise = link.kind === 'result' && link.isAwaited !== (isAsync === true);
  const mayPassOn =
    link.kind === 'result' && link.isAwaited && isInferred && value?.kind === 'result';
  if (isOfPromise && !mayPassOn) return { unknown: 'it is a promise' };
  if (link.kind === 'result' && kind === 'type') return of;
  if (
    isInferred &&
    link.kind === 'result' &&
    !callee.planned &&
    scope.planned?.others.has(callee.path)
  )
    return { unknown: 'the spec may change what it returns' };
  const type = link.kind === 'result' ? value : signature?.parameters[link.index]?.type;
  const direct = isOfPromise ? null : await followFrom(callee, type, search);
  // A function may pass on the promise of another.
  const answer =
    direct && ('found' in direct || !mayPassOn)
      ? direct
      : await followFrom(callee, awaited(type ?? null), search);
  return 'found' in answer
    ? { found: nameInlineType(answer.found, callee, link.kind === 'result') }
    : answer;
}

function givesReceiver(link: Link, callee: Declared | undefined): boolean {
  if (link.kind !== 'result' || link.of.kind !== 'member') return false;
  return callee?.definition.givesReceiver === true && link.isAwaited === callee.definition.isAsync;
}

async function follow(reference: CodeReference, scope: Scope, outer: SearchState): Answer {
  if (outer.depth > MAX_DEPTH) return TOO_FAR;
  const search = { ...outer, from: scope.path, isInOtherCrate: false };
  const links: Link[] = [];
  let root = reference;
  for (; 'of' in root; root = root.of) links.push(root);
  const [first] = links.reverse();
  let answer = await followRoot(root, scope, search, first?.kind === 'member' ? first.name : '');
  if ('found' in answer && 'module' in answer.found)
    search.isInOtherCrate = answer.found.module.isOtherCrate === true;
  const via: Declared[] = [];
  let receiver = answer;
  for (const link of links) {
    if (!('found' in answer)) break;
    const callee = link.kind === 'member' ? undefined : withOneResult(answer);
    if ('declared' in answer.found)
      via.push(...answer.found.declared.filter((it) => !it.definition.shape && !it.planned));
    if (link.kind === 'member') receiver = answer;
    answer = givesReceiver(link, callee) ? receiver : await followLink(link, answer, scope, search);
  }
  return 'absent' in answer && answer.absent.kind === 'member'
    ? { absent: { ...answer.absent, via } }
    : answer;
}

/** Whether the spec writes it anew in another file of its package or, for a method, in any, perhaps with another head. */
function isMoved({ path, definition }: Declared, { language, planned }: Scope): boolean {
  const others = language.extensionFiles ? [...(planned?.others ?? [])] : [];
  return others
    .filter(([other]) => other !== path && (definition.owner ?? folderOf(other) === folderOf(path)))
    .some(([, it]) =>
      it.definitions(definition.name).some(({ owner }) => owner === definition.owner),
    );
}

/** Finds what a reference means in the repository, or its first link that the repository lacks. */
export function followerIn(files: CodeFiles): (reference: CodeReference, scope: Scope) => Answer {
  const search: SearchState = { files, depth: 0, answers: new Map(), follow, memberIn };
  return async (reference, scope) => {
    const answer = await follow(reference, scope, search);
    if (answer === TOO_FAR) files.skip("a name in the spec's code", TOO_FAR.unknown);
    const declared = 'found' in answer && 'declared' in answer.found ? answer.found.declared : [];
    return declared.some((it) => it.planned ?? isMoved(it, scope)) ? OF_THE_SPEC : answer;
  };
}
