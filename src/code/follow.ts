import { declaring } from './declaring.js';
import type { CodeFiles } from './files.js';
import { languageOf } from './languages/index.js';
import type { Language } from './languages/language.js';
import type { MissingLink, Declared, Lookup, Module } from './lookup.js';
import {
  type Definition,
  ENCLOSING,
  type Import,
  type CodeReference,
  type TypeShape,
  type Source,
} from './model.js';

/** Bounds the rounds of reading, and ends cycles of imports and bases. */
const MAX_DEPTH = 16;

/** Where names are looked up: a file, or code blocks on top of their file. */
export interface Scope {
  language: Language;
  /** Null for a code block whose file is not known. */
  path: string | null;
  /** The code blocks that are meant for the file, nearest first. */
  planned: readonly Source[];
}

/** Several definitions are overloads, or the parts of one type. */
export type Target = { module: Module } | { declared: Declared[] };

type Answer = Promise<Lookup<Target>>;

interface SearchState {
  files: CodeFiles;
  depth: number;
  /** The re-exports that this search has gone through. */
  seen: ReadonlySet<string>;
}

function deeper(search: SearchState): SearchState {
  return { ...search, depth: search.depth + 1 };
}

function declaredIn(path: string, definitions: Definition[]): Declared[] {
  return definitions.map((definition) => ({ path, definition }));
}

function mayDeclare(source: Source | undefined, name: string): boolean {
  return !source || source.doubtful === 'any' || source.doubtful.has(name);
}

/** Follows a reference of the repository's own code. What that code lacks is not a plan's fault. */
async function followFrom(
  path: string,
  reference: CodeReference | null | undefined,
  search: SearchState,
): Answer {
  const language = languageOf(path)?.language;
  if (!reference || !language) return { unknown: 'its type is not written down' };
  const answer = await follow(reference, { language, path, planned: [] }, deeper(search));
  return 'absent' in answer ? { unknown: `${path} refers to what is not there` } : answer;
}

/** Goes from a variable to its type, and from an alias to what it stands for. */
async function settled(answer: Lookup<Target>, search: SearchState): Answer {
  if (!('found' in answer) || 'module' in answer.found) return answer;
  const { declared } = answer.found;
  if (declared.every(({ definition }) => definition.shape)) return answer;
  const [only, other] = declared;
  if (!only || other || only.definition.kind === 'function') return { unknown: 'it is no object' };
  return settled(await followFrom(only.path, only.definition.value, search), deeper(search));
}

function onlyOne(answer: Lookup<Target>): Declared | undefined {
  const declared = 'found' in answer && 'declared' in answer.found ? answer.found.declared : [];
  return declared.length === 1 ? declared[0] : undefined;
}

/** An inline type is called by the name of what it is the type of. */
function titled(
  answer: Lookup<Target>,
  { definition }: Declared,
  isResult = false,
): Lookup<Target> {
  const type = onlyOne(answer);
  if (type?.definition.name !== '') return answer;
  const { name, line, lastLine } = definition;
  return {
    found: {
      declared: declaredIn(type.path, [{ ...type.definition, name, line, lastLine, isResult }]),
    },
  };
}

async function exportOf(module: Module, name: string, search: SearchState): Answer {
  const paths = await declaring(name, module.files, search.files);
  const sources = await Promise.all(paths.map((path) => search.files.source(path)));
  const declared = paths.flatMap((path, index) => {
    const own = sources[index]?.definitions.filter((it) => it.name === name && !it.owner) ?? [];
    return declaredIn(
      path,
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
  if (byName) return followFrom(byName.path, byName.reference, search);

  const inner = { ...search, seen: new Set([...search.seen, ...paths]) };
  const answers = await Promise.all(
    passedOn
      .filter((entry) => entry.as === '*' && !search.seen.has(entry.path))
      .map(async ({ path, reference }) => {
        const from = await followFrom(path, reference, search);
        return 'found' in from ? memberIn(from.found, name, deeper(inner)) : from;
      }),
  );
  const elsewhere = answers.find((it) => 'found' in it) ?? answers.find((it) => 'unknown' in it);
  if (elsewhere) return elsewhere;
  if (module.isOpen || sources.some((source) => mayDeclare(source, name))) {
    return { unknown: `${module.specifier} may have names that were not read` };
  }
  const behind = answers.flatMap((it) =>
    'absent' in it && it.absent.kind === 'export'
      ? [...it.absent.module.files, ...it.absent.passedOn]
      : [],
  );
  return { absent: { kind: 'export', name, module, passedOn: behind } };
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
      file,
      sources[index]?.definitions.filter((it) => it.owner === definition.name) ?? [],
    ),
  );
  const isFound = methods.some((it) => it.definition.name === name);
  return isFound || !sources.some((it) => it?.doubtful !== 'any' && mayDeclare(it, name))
    ? methods
    : null;
}

async function memberOfType(parts: Declared[], name: string, search: SearchState): Answer {
  const shapes = parts.flatMap(({ path, definition: { shape } }) => (shape ? { path, shape } : []));
  const members = shapes.flatMap(({ path, shape }) => declaredIn(path, shape.members));
  const isIt = ({ definition }: Declared): boolean => definition.name === name;
  const [type] = parts;
  const methods = type && !members.some(isIt) ? await methodsOf(type, name, search.files) : [];
  if (!methods) return { unknown: 'a file of its package was not read in full' };
  members.push(...methods);
  if (members.some(isIt)) return { found: { declared: members.filter(isIt) } };

  const inherited = await Promise.all(
    shapes.flatMap(({ path, shape }) =>
      shape.bases.map(async (reference) => {
        const base = await followFrom(path, reference, search);
        return 'found' in base ? memberIn(base.found, name, deeper(search)) : base;
      }),
    ),
  );
  const answer = inherited.find((it) => 'found' in it) ?? inherited.find((it) => 'unknown' in it);
  if (answer) return answer;
  const sources = await Promise.all(parts.map(({ path }) => search.files.source(path)));
  if (sources.some((source) => source?.doubtful !== 'any' && mayDeclare(source, name))) {
    return { unknown: 'its file was not read in full' };
  }
  const bases = inherited.flatMap((it) =>
    'absent' in it && it.absent.kind === 'member' ? it.absent : [],
  );
  const absent: MissingLink = {
    kind: 'member',
    name,
    owners: [...parts, ...bases.flatMap(({ owners }) => owners)],
    members: [...members.map((it) => it.definition.name), ...bases.flatMap((it) => it.members)],
  };
  return { absent };
}

async function memberIn(target: Target, name: string, search: SearchState): Answer {
  if (search.depth > MAX_DEPTH) return { unknown: 'it is too many steps away' };
  const answer = await settled({ found: target }, search);
  if (!('found' in answer)) return answer;
  if ('module' in answer.found) return exportOf(answer.found.module, name, search);
  const variable = onlyOne({ found: target });
  const owner = variable ? titled(answer, variable) : answer;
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
  const own = declaredIn(path ?? '', file?.definitions.filter(isMeant) ?? []);
  if (name === ENCLOSING) {
    return own.length === 1 ? { found: { declared: own } } : { unknown: 'its class is not shown' };
  }
  const proposed = planned.flatMap(({ definitions }) => definitions.filter(isMeant));
  // A code block often shows only the members that it adds to a type.
  const isExtended = own.length > 0 && proposed.every(({ shape }) => shape);
  if (isExtended) return { found: { declared: [...own, ...declaredIn(path ?? '', proposed)] } };
  if (proposed.length > 0) return { unknown: 'the spec declares it' };

  const visible = (source?: Source): Import[] =>
    source?.imports.filter((it) => it.reach !== 'importers') ?? [];
  const plannedImports = planned.flatMap(visible);
  const imports = [...plannedImports, ...visible(file)];
  const followImport = (entry: Import): Answer =>
    plannedImports.includes(entry)
      ? follow(entry.reference, { ...scope, planned: [] }, deeper(search))
      : followFrom(path ?? '', entry.reference, search);
  const byName = imports.find((entry) => entry.as === name);
  if (byName) return followImport(byName);
  const answers = await Promise.all(
    imports
      .filter((entry) => entry.as === '*')
      .map(async (entry) => {
        const from = await followImport(entry);
        return 'found' in from ? memberIn(from.found, name, deeper(search)) : from;
      }),
  );
  const [found, ...others] = answers.filter((it) => 'found' in it);
  const isAmbiguous = others.some((it) => onlyOne(it)?.path !== (found && onlyOne(found)?.path));
  return found && !isAmbiguous ? found : { unknown: 'not one thing in reach has that name' };
}

function inlineType(shape: TypeShape, scope: Scope): Lookup<Target> {
  if (scope.path === null || scope.planned.length > 0) return { unknown: 'the spec declares it' };
  const definition: Definition = { name: '', kind: 'type', line: 1, lastLine: 1, shape };
  return { found: { declared: [{ path: scope.path, definition }] } };
}

async function follow(reference: CodeReference, scope: Scope, search: SearchState): Answer {
  if (search.depth > MAX_DEPTH) return { unknown: 'it is too many steps away' };
  if (reference.kind === 'name') return nameIn(scope, reference.name, search);
  if (reference.kind === 'inline') return inlineType(reference.shape, scope);
  if (reference.kind === 'module') {
    const module = await scope.language.resolve?.(reference.specifier, scope.path, search.files);
    if (!module) return { unknown: `imports of ${scope.language.name} are not followed` };
    return 'found' in module ? { found: { module: module.found } } : module;
  }

  const of = await follow(reference.of, scope, search);
  if (!('found' in of)) return of;
  if (reference.kind === 'instance') return of;
  if (reference.kind === 'member') {
    const answer = await memberIn(of.found, reference.name, search);
    const isImplicit = 'absent' in answer && scope.language.implicit?.test(reference.name);
    return isImplicit ? { unknown: 'every object has it' } : answer;
  }
  // Calling a variable may run anything.
  const callee = ['name', 'member'].includes(reference.of.kind) ? onlyOne(of) : undefined;
  if (!callee || callee.definition.kind === 'value')
    return { unknown: 'its signature is not known' };
  const { kind, signature, value, isAsync } = callee.definition;
  if (reference.kind === 'result' && kind === 'type') return of;
  if (reference.kind === 'result' && isAsync && !reference.isAwaited)
    return { unknown: 'it is a promise' };
  const type = reference.kind === 'result' ? value : signature?.parameters[reference.index]?.type;
  return titled(await followFrom(callee.path, type, search), callee, reference.kind === 'result');
}

/** What a reference means in the repository, or its first link that the repository lacks. */
export function followReference(reference: CodeReference, scope: Scope, files: CodeFiles): Answer {
  return follow(reference, scope, { files, depth: 0, seen: new Set() });
}
