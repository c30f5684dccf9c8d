import { folderOf } from '../core/paths.js';
import { declaring } from './declaring.js';
import type { CodeFiles } from './files.js';
import { languageOf } from './languages/index.js';
import type { Language } from './languages/language.js';
import type { Declared, Lookup, MissingLink, Module } from './lookup.js';
import {
  type CodeReference,
  type Definition,
  ENCLOSING,
  type Import,
  ITEM,
  type Source,
  type TypeShape,
} from './model.js';
import type { PlannedFile } from './planned-file.js';

/** Bounds the rounds of reading, and ends cycles of imports and bases. */
const MAX_DEPTH = 16;

/** Where names are looked up: a file, or code blocks on top of their file. */
export interface Scope {
  language: Language;
  /** Null for a code block whose file is not known. */
  path: string | null;
  /** The code blocks that are meant for the file. */
  planned?: PlannedFile;
}

/** Several definitions are overloads, or the parts of one type. */
export type Target = { module: Module } | { declared: Declared[] };

/** Where a reference is written. */
type Place = Omit<Declared, 'definition'>;
type Link = Extract<CodeReference, { of: CodeReference }>;
type Answer = Promise<Lookup<Target>>;

interface SearchState {
  files: CodeFiles;
  depth: number;
  /**
   * The answers for the repository's own references, by question. Without them, files that refer to
   * each other take exponential time. The depth is part of a question, so none waits for itself.
   */
  answers: Map<CodeReference, Map<string, Answer>>;
}

const OF_THE_SPEC = { unknown: 'the spec declares it' };
const TOO_FAR = { unknown: `It is over ${MAX_DEPTH} imports, aliases or base types away.` };

function remembered(
  { answers, depth }: SearchState,
  reference: CodeReference,
  question: string,
  compute: () => Answer,
): Answer {
  const known = answers.get(reference) ?? new Map<string, Answer>();
  const key = `${depth} ${question}`;
  const answer = known.get(key) ?? compute();
  answers.set(reference, known.set(key, answer));
  return answer;
}

function deeper(search: SearchState): SearchState {
  return { ...search, depth: search.depth + 1 };
}

function declaredIn({ path, planned }: Place, definitions: Definition[]): Declared[] {
  return definitions.map((definition) => ({ path, definition, ...(planned && { planned }) }));
}

function mayDeclare(source: Source | undefined, name: string): boolean {
  return !source || source.doubtful === 'any' || source.doubtful.has(name);
}

/** Follows a reference of a declaration. What that lacks is not the fault of the line that uses it. */
function followFrom(
  { path, planned }: Place,
  reference: CodeReference | null | undefined,
  search: SearchState,
): Answer {
  const language = languageOf(path)?.language;
  if (!reference || !language) return Promise.resolve({ unknown: 'its type is not written down' });
  return remembered(search, reference, path, async () => {
    const answer = await follow(reference, { language, path, planned }, deeper(search));
    return 'absent' in answer ? { unknown: `${path} refers to what is not there` } : answer;
  });
}

/** A Rust library and its program may each declare the same module. */
function isSame(one: Declared, other: Declared): boolean {
  const moduleOf = ({ path, definition: { value } }: Declared): string | null =>
    value?.kind === 'module' ? folderOf(path) + value.specifier : null;
  return one === other || (moduleOf(one) !== null && moduleOf(one) === moduleOf(other));
}

/** Goes from a variable to its type, and from an alias to what it stands for. */
async function followToType(answer: Lookup<Target>, search: SearchState): Answer {
  if (!('found' in answer) || 'module' in answer.found) return answer;
  const { declared } = answer.found;
  if (declared.every(({ definition }) => definition.shape)) return answer;
  const [only] = declared;
  if (!only || only.definition.kind === 'function' || !declared.every((it) => isSame(it, only)))
    return { unknown: 'it is no object' };
  return followToType(await followFrom(only, only.definition.value, search), deeper(search));
}

function onlyOne(answer: Lookup<Target>): Declared | undefined {
  const declared = 'found' in answer && 'declared' in answer.found ? answer.found.declared : [];
  return declared.length === 1 ? declared[0] : undefined;
}

/** An inline type is called by the name of what it is the type of. */
function nameInlineType(
  answer: Lookup<Target>,
  { definition }: Declared,
  isResult = false,
): Lookup<Target> {
  const type = onlyOne(answer);
  if (type?.definition.name !== '') return answer;
  const { name, line, lastLine } = definition;
  return {
    found: {
      declared: declaredIn(type, [{ ...type.definition, name, line, lastLine, isResult }]),
    },
  };
}

/** What a module says of a name itself; if nothing, where it takes all the names from, and its files that may hide it. */
type OwnExport =
  Lookup<Target> | { wildcards: Lookup<Target>[]; mayHaveMoreNames: boolean; doubted: string[] };

async function ownExportOf(module: Module, name: string, search: SearchState): Promise<OwnExport> {
  const paths = await declaring(name, module.files, search.files);
  const sources = await Promise.all(paths.map((path) => search.files.quiet().source(path)));
  const declared = paths.flatMap((path, index) => {
    const own = sources[index]?.definitions.filter((it) => it.name === name && !it.owner) ?? [];
    return declaredIn(
      { path },
      own.filter(({ isPrivate }) => !isPrivate),
    );
  });
  if (declared.length > 0) return { found: { declared } };

  const passedOn = paths.flatMap((path, index) =>
    (sources[index]?.imports ?? [])
      .filter(({ reach }) => reach !== 'file')
      .map((entry) => ({ path, ...entry })),
  );
  const submodule = module.submodule?.(name);
  const byName = passedOn.find((entry) => entry.as === name);
  if (submodule)
    return byName ? { unknown: 'it is a module or a name' } : { found: { module: submodule } };
  if (byName) return followFrom(byName, byName.reference, search);

  const wildcards = await Promise.all(
    passedOn
      .filter(({ as }) => as === '*')
      // Rust's `mod a;` is an alias of a module, which must be known as that to be visited once.
      .map(async (it) => followToType(await followFrom(it, it.reference, search), search)),
  );
  const doubted = paths.filter((_, index) => mayDeclare(sources[index], name));
  return {
    wildcards,
    mayHaveMoreNames: module.mayHaveMoreNames === true || doubted.length > 0,
    doubted,
  };
}

/** Goes through `export *` breadth first, and to each module once. */
async function exportOf(module: Module, name: string, search: SearchState): Answer {
  const keyOf = ({ files, folder }: Module): string => `${folder ?? ''} ${files.join()}`;
  const seen = new Map([[keyOf(module), module]]);
  const doubted: string[] = [];
  let unknown: Lookup<Target> | undefined;
  for (let round = 0, modules = [module]; modules.length > 0; round++) {
    if (round > MAX_DEPTH) return TOO_FAR;
    const owns = await Promise.all(modules.map((it) => ownExportOf(it, name, search)));
    const answers: Lookup<Target>[] = [];
    modules = [];
    for (const own of owns) {
      if (!('wildcards' in own)) answers.push(own);
      else if (own.mayHaveMoreNames)
        answers.push({ unknown: 'a module may have names that were not read' });
      for (const from of 'wildcards' in own ? own.wildcards : []) {
        if (!('found' in from)) answers.push(from);
        else if ('declared' in from.found)
          answers.push(await memberIn(from.found, name, deeper(search)));
        else if (!seen.has(keyOf(from.found.module))) {
          seen.set(keyOf(from.found.module), from.found.module);
          modules.push(from.found.module);
        }
      }
    }
    const found = answers.find((it) => 'found' in it);
    if (found) return found;
    for (const own of owns) if ('doubted' in own) doubted.push(...own.doubted);
    unknown ??= answers.find((it) => 'unknown' in it);
  }
  // Only now is a file that was not read in full a loss, which asking for it says.
  await Promise.all(doubted.map((path) => search.files.source(path)));
  const passedOn = [...seen.values()].slice(1).flatMap(({ files }) => files);
  return unknown ?? { absent: { kind: 'export', name, module, passedOn } };
}

/** The methods that Go and Rust write outside their type. Null if a file that may have one is not read. */
async function methodsOf(
  { path, definition }: Declared,
  name: string,
  files: CodeFiles,
): Promise<Declared[] | null> {
  const candidates = languageOf(path)?.language.extensionFiles?.(path, files) ?? [];
  const paths = await declaring(name, candidates, files);
  const sources = await Promise.all(paths.map((file) => files.source(file)));
  const methods = paths.flatMap((file, index) =>
    declaredIn(
      { path: file },
      sources[index]?.definitions.filter((it) => it.owner === definition.name) ?? [],
    ),
  );
  const isFound = methods.some((it) => it.definition.name === name);
  return isFound || !sources.some((it) => it?.doubtful !== 'any' && mayDeclare(it, name))
    ? methods
    : null;
}

function inheritedFrom(
  place: Place,
  reference: CodeReference | null,
  name: string,
  search: SearchState,
): Answer {
  const compute = async (): Answer => {
    const base = await followFrom(place, reference, search);
    return 'found' in base ? memberIn(base.found, name, deeper(search)) : base;
  };
  return reference ? remembered(search, reference, `${name} of ${place.path}`, compute) : compute();
}

async function memberOfType(parts: Declared[], name: string, search: SearchState): Answer {
  const shapes = parts.flatMap(({ definition: { shape }, ...place }) =>
    shape ? { place, shape } : [],
  );
  const members = shapes.flatMap(({ place, shape }) => declaredIn(place, shape.members));
  const isIt = ({ definition }: Declared): boolean => definition.name === name;
  const [type] = parts;
  // A code block need not show all the members of a new type.
  if (type?.planned && !members.some(isIt)) return OF_THE_SPEC;
  const methods = type && !members.some(isIt) ? await methodsOf(type, name, search.files) : [];
  if (!methods) return { unknown: 'a file of its package was not read in full' };
  members.push(...methods);
  if (members.some(isIt)) return { found: { declared: members.filter(isIt) } };

  const inherited = await Promise.all(
    shapes.flatMap(({ place, shape }) =>
      shape.bases.map((reference) => inheritedFrom(place, reference, name, search)),
    ),
  );
  const answer = inherited.find((it) => 'found' in it) ?? inherited.find((it) => 'unknown' in it);
  if (answer) return answer;
  if (shapes.some(({ shape }) => shape.mayHave?.test(name)))
    return { unknown: "a library's base may have it" };
  const sources = await Promise.all(parts.map(({ path }) => search.files.source(path)));
  if (sources.some((source) => source?.doubtful !== 'any' && mayDeclare(source, name))) {
    return { unknown: 'its file was not read in full' };
  }
  const bases = inherited.flatMap((it) =>
    'absent' in it && it.absent.kind === 'member' ? it.absent : [],
  );
  const owners = [...parts, ...bases.flatMap((it) => it.owners)];
  const names = [...members.map((it) => it.definition.name), ...bases.flatMap((it) => it.members)];
  const absent: MissingLink = {
    kind: 'member',
    name,
    // Two bases may share a base.
    owners: [...new Map(owners.map((it) => [it.definition, it])).values()],
    members: [...new Set(names)],
  };
  return { absent };
}

async function memberIn(target: Target, name: string, search: SearchState): Answer {
  if (search.depth > MAX_DEPTH) return TOO_FAR;
  const answer = await followToType({ found: target }, search);
  if (!('found' in answer)) return answer;
  if ('module' in answer.found) return exportOf(answer.found.module, name, search);
  const variable = onlyOne({ found: target });
  const owner = variable ? nameInlineType(answer, variable) : answer;
  return memberOfType(
    'found' in owner && 'declared' in owner.found ? owner.found.declared : [],
    name,
    search,
  );
}

async function nameIn(scope: Scope, name: string, search: SearchState): Answer {
  const { path, planned } = scope;
  const file = path === null ? undefined : await search.files.source(path);
  const isMeant = (it: Definition): boolean =>
    !it.owner &&
    (name === ENCLOSING ? it.shape !== undefined && it.signature !== undefined : it.name === name);
  const place = { path: path ?? '' };
  const own = declaredIn(place, file?.definitions.filter(isMeant) ?? []);
  if (name === ENCLOSING) {
    return own.length === 1 ? { found: { declared: own } } : { unknown: 'its class is not shown' };
  }
  const proposed = declaredIn(
    { ...place, planned },
    planned?.definitions(name).filter(isMeant) ?? [],
  );
  // A code block often shows only the members that it adds to a type.
  const isExtended = own.length > 0 && proposed.every(({ definition }) => definition.shape);
  if (isExtended) return { found: { declared: [...own, ...proposed] } };
  if (proposed.length > 0) return { found: { declared: proposed } };

  const inClass = planned && scope.language.seenInClass?.(name, file?.definitions ?? []);
  if (inClass?.length) return { found: { declared: declaredIn(place, inClass) } };

  const followPlanned = ({ reference }: Import): Answer =>
    follow(reference, { ...scope, planned: undefined }, deeper(search));
  const followOwn = ({ reference }: Import): Answer => followFrom(place, reference, search);
  const plannedImport = planned?.importOf(name);
  if (plannedImport) return followPlanned(plannedImport);
  const imports = file?.imports.filter((it) => it.reach !== 'importers') ?? [];
  const byName = imports.find((entry) => entry.as === name);
  if (byName) return followOwn(byName);
  const wildcards = await Promise.all([
    ...(planned?.wildcards ?? []).map(followPlanned),
    ...imports.filter((entry) => entry.as === '*').map(followOwn),
  ]);
  const answers = await Promise.all(
    wildcards.flatMap((from) =>
      'found' in from ? [memberIn(from.found, name, deeper(search))] : [],
    ),
  );
  const [found, ...others] = answers.filter((it) => 'found' in it);
  const isAmbiguous = others.some((it) => onlyOne(it)?.path !== (found && onlyOne(found)?.path));
  return found && !isAmbiguous ? found : { unknown: 'not one thing in reach has that name' };
}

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
  const search: SearchState = { files, depth: 0, answers: new Map() };
  return async (reference, scope) => {
    const answer = await follow(reference, scope, search);
    if (answer === TOO_FAR) files.skip("a name in the spec's code", TOO_FAR.unknown);
    const declared = 'found' in answer && 'declared' in answer.found ? answer.found.declared : [];
    return declared.some(({ planned }) => planned) ? OF_THE_SPEC : answer;
  };
}
