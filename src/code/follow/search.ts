import { folderOf } from '../../core/paths.js';
import type { CodeFiles } from '../files.js';
import { languageOf } from '../languages/index.js';
import type { Language } from '../languages/language.js';
import type { Declared, Lookup } from '../lookup.js';
import type { CodeReference, Source, TypeArguments } from '../model.js';
import type { PlannedFile } from '../planned-file.js';
import type { Place, Target } from './target.js';

/** Bounds the rounds of reading, and ends cycles of imports and bases. */
export const MAX_DEPTH = 16;

/** Where names are looked up: a file, or code blocks on top of their file. */
export interface Scope {
  language: Language;
  /** Null for a code block whose file is not known. */
  path: string | null;
  /** The code blocks that are meant for the file. */
  planned?: PlannedFile;
  given?: Given;
}

export type Answer = Promise<Lookup<Target>>;

type Answers = Map<CodeReference, Map<string, Answer>>;

/** The arguments of a generic type, and where they are written. */
export interface Given {
  types: TypeArguments;
  scope: Scope;
  /** How many generic types have passed them on. */
  depth: number;
  /** What the type's references mean with these arguments. */
  answers: Answers;
}

export interface SearchState {
  files: CodeFiles;
  depth: number;
  /** The file that holds the reference, if it is known. */
  from?: string | null;
  /** The reference starts at the name of a crate. */
  isInOtherCrate?: boolean;
  /**
   * The answers for the repository's own references, by question. Without them, files that refer to
   * each other take exponential time. The depth is part of a question, so none waits for itself.
   */
  answers: Answers;
  /** Any step may lead back to these two. They are passed here so that no files import each other. */
  follow: (reference: CodeReference, scope: Scope, search: SearchState) => Answer;
  memberIn: (target: Target, name: string, search: SearchState) => Answer;
}

export const OF_THE_SPEC = { unknown: 'the spec declares it' };
export const TOO_FAR = { unknown: `It is over ${MAX_DEPTH} imports, aliases or base types away.` };

export function remembered(
  search: SearchState,
  { path, given }: Place,
  reference: CodeReference,
  question: string,
  compute: () => Answer,
): Answer {
  const { answers } = given ?? search;
  const known = answers.get(reference) ?? new Map<string, Answer>();
  const key = `${search.depth} ${question} ${path}`;
  const answer = known.get(key) ?? compute();
  answers.set(reference, known.set(key, answer));
  return answer;
}

export function deeper(search: SearchState): SearchState {
  return { ...search, depth: search.depth + 1 };
}

export function mayDeclare(source: Source | undefined, name: string): boolean {
  return !source || source.doubtful === 'any' || source.doubtful.has(name);
}

/** Follows a reference that a declaration makes. If it leads nowhere, the spec is not at fault, so it is unknown. */
export function followFrom(
  place: Place & Partial<Declared>,
  reference: CodeReference | null | undefined,
  search: SearchState,
): Answer {
  const { path, planned, given } = place;
  const language = languageOf(path)?.language;
  if (!reference || !language) return Promise.resolve({ unknown: 'its type is not written down' });
  return remembered(search, place, reference, '', async () => {
    const answer = await search.follow(
      reference,
      { language, path, planned, given },
      deeper(search),
    );
    // What a recursive function gives is no limit's fault.
    if (answer === TOO_FAR && place.definition?.isInferred) return { unknown: 'it is recursive' };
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
export async function followToType(answer: Lookup<Target>, search: SearchState): Answer {
  if (!('found' in answer) || 'module' in answer.found) return answer;
  const { declared } = answer.found;
  if (declared.every(({ definition }) => definition.shape)) return answer;
  const [only] = declared;
  if (!only || only.definition.kind === 'function' || !declared.every((it) => isSame(it, only)))
    return { unknown: 'it is no object' };
  return followToType(await followFrom(only, only.definition.value, search), deeper(search));
}
