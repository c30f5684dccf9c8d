import { LIBRARY_TYPES } from '../../vocabulary/library-types.js';
import { declaring } from '../declaring.js';
import type { CodeFiles } from '../files.js';
import { languageOf } from '../languages/index.js';
import type { Declared, Lookup, MissingLink } from '../lookup.js';
import { type CodeReference, ITEM, rootOf, textOfReference } from '../model.js';
import { exportOf } from './exports.js';
import {
  type Answer,
  deeper,
  followFrom,
  followToType,
  MAX_DEPTH,
  mayDeclare,
  OF_THE_SPEC,
  remembered,
  type SearchState,
  TOO_FAR,
} from './search.js';
import { declaredIn, nameInlineType, onlyOne, type Place, type Target } from './target.js';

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

/** Whether the base is a library's type that is known not to have the member. */
async function libraryLacks(
  { path, planned }: Place,
  base: CodeReference,
  name: string,
  files: CodeFiles,
): Promise<boolean> {
  const first = textOfReference(rootOf(base));
  const imports = (await files.source(path))?.imports;
  const from = planned?.importOf(first) ?? imports?.find(({ as }) => as === first);
  const fullName = textOfReference(base).replace(
    first,
    from ? textOfReference(from.reference) : first,
  );
  const types = LIBRARY_TYPES[languageOf(path)?.language.name ?? ''] ?? [];
  return types.some(([type, members]) => type.test(fullName) && !members?.test(name));
}

function inheritedFrom(
  place: Place,
  reference: CodeReference | null,
  name: string,
  search: SearchState,
): Answer {
  const compute = async (): Answer => {
    const base = await followFrom(place, reference, search);
    if ('found' in base) return memberIn(base.found, name, deeper(search));
    const lacks = reference && (await libraryLacks(place, reference, name, search.files));
    return lacks ? { absent: { kind: 'member', name, owners: [], members: [] } } : base;
  };
  return reference ? remembered(search, place, reference, name, compute) : compute();
}

/** What one of several choices has, given what each of them has. */
function ofAnyChoice(name: string, union: Declared[], answers: Lookup<Target>[]): Lookup<Target> {
  const unknown = answers.find((it) => 'unknown' in it);
  if (unknown) return unknown;
  const declared = answers.flatMap((it) =>
    'found' in it && 'declared' in it.found ? it.found.declared : [],
  );
  // Choices often share a base.
  const distinct = declared.filter(
    (one, index) =>
      declared.findIndex((it) => it.definition === one.definition && it.given === one.given) ===
      index,
  );
  if (distinct.length > 0) return { found: { declared: distinct } };
  const isOfTypes = answers.every((it) => 'absent' in it && it.absent.kind === 'member');
  return isOfTypes ? lackOf(name, union, [], answers) : { unknown: 'it may be a module' };
}

function lackOf(
  name: string,
  parts: Declared[],
  members: Declared[],
  inherited: Lookup<Target>[],
): Lookup<Target> {
  const bases = inherited.flatMap((it) =>
    'absent' in it && it.absent.kind === 'member' ? it.absent : [],
  );
  // A type that is only made of others, and has no name, goes by theirs.
  const isNameless = parts[0]?.definition.name === '' && members.length === 0;
  const owners = [...(isNameless ? [] : parts), ...bases.flatMap((it) => it.owners)];
  if (owners[0]?.planned && owners[0].definition.name === '') return OF_THE_SPEC;
  const names = [...members.map((it) => it.definition.name), ...bases.flatMap((it) => it.members)];
  const absent: MissingLink = {
    kind: 'member',
    name,
    // Two bases may share a base.
    owners: [...new Map(owners.map((it) => [it.definition, it])).values()],
    members: [...new Set(names)].filter((it) => !it.startsWith(ITEM)),
  };
  return { absent };
}

/** A code block need not show all the members of a new type. In Python, the gap may follow its last line. */
function mayLeaveOut({ planned, definition: { line, lastLine } }: Declared): boolean {
  if (!planned) return false;
  return !planned.whole || planned.whole.elided.some((it) => line <= it && it <= lastLine + 2);
}

async function memberOfType(parts: Declared[], name: string, search: SearchState): Answer {
  const shapes = parts.flatMap(({ definition: { shape }, ...place }) =>
    shape ? { place, shape } : [],
  );
  const members = shapes.flatMap(({ place, shape }) => declaredIn(place, shape.members));
  const isIt = ({ definition }: Declared): boolean => definition.name === name;
  const [type, another] = parts;
  if (type?.definition.shape?.isUnion && !another) {
    const choices = type.definition.shape.bases.map((it) => inheritedFrom(type, it, name, search));
    return ofAnyChoice(name, [type], await Promise.all(choices));
  }
  const proposed = type?.planned
    ?.definitions(name)
    .filter((it) => it.owner === type.definition.name);
  if (type && proposed && !members.some(isIt)) members.push(...declaredIn(type, proposed));
  if (type && mayLeaveOut(type) && !members.some(isIt)) return OF_THE_SPEC;
  const methods = type && !members.some(isIt) ? await methodsOf(type, name, search.files) : [];
  if (!methods) return { unknown: 'a file of its package was not read in full' };
  members.push(...methods);
  if (members.some(isIt)) return { found: { declared: members.filter(isIt) } };

  const inherited = await Promise.all(
    shapes.flatMap(({ place, shape }) =>
      shape.bases.map((reference) => inheritedFrom(place, reference, name, search)),
    ),
  );
  const found = inherited.filter((it) => 'found' in it);
  if (found.length > 1 && type?.definition.shape?.isIntersection)
    return ofAnyChoice(name, [], found);
  const answer = found[0] ?? inherited.find((it) => 'unknown' in it);
  if (answer) return answer;
  const sources = await Promise.all(
    parts.map(async ({ path, planned }) => planned?.whole ?? search.files.source(path)),
  );
  if (sources.some((source) => source?.doubtful !== 'any' && mayDeclare(source, name))) {
    return { unknown: 'its file was not read in full' };
  }
  return lackOf(name, parts, members, inherited);
}

export async function memberIn(target: Target, name: string, search: SearchState): Answer {
  if (search.depth > MAX_DEPTH) return TOO_FAR;
  const declared = 'declared' in target ? target.declared : [];
  // As the `payload` of each kind of event.
  if (
    declared.length > 1 &&
    declared.every(({ definition }) => definition.value?.kind === 'instance')
  ) {
    const choices = declared.map((it) => memberIn({ declared: [it] }, name, deeper(search)));
    return ofAnyChoice(name, [], await Promise.all(choices));
  }
  const answer = await followToType({ found: target }, search);
  if (!('found' in answer)) return answer;
  const owner = nameInlineType(answer.found, onlyOne({ found: target }));
  return 'module' in owner
    ? exportOf(owner.module, name, search)
    : memberOfType(owner.declared, name, search);
}
