import type { Lookup } from '../lookup.js';
import type { CodeReference } from '../model.js';
import { type Answer, deeper, type Given, type Scope, type SearchState } from './search.js';
import type { Target } from './target.js';

/** Each set of arguments has answers of its own, so without a limit generic bases take exponential time. */
const MAX_PASSED_ON = 2;

/** The type that a reference led to, with the arguments that the reference gives it. */
export function withArguments(
  answer: Lookup<Target>,
  reference: CodeReference,
  scope: Scope,
): Lookup<Target> {
  const types = 'name' in reference ? reference.typeArguments : undefined;
  const depth = scope.given ? scope.given.depth + 1 : 0;
  if (!types || depth > MAX_PASSED_ON || !('found' in answer) || 'module' in answer.found)
    return answer;
  const given: Given = { types, scope, depth, answers: new Map() };
  return { found: { declared: answer.found.declared.map((it) => ({ ...it, given })) } };
}

/** What a type parameter stands for. An argument that leads nowhere is reported where it is imported. */
export async function argumentAt(index: number, { given }: Scope, search: SearchState): Answer {
  const type = given?.types[index];
  const answer = type && (await search.follow(type, given.scope, deeper(search)));
  return answer && !('absent' in answer) ? answer : { unknown: 'its type argument is not known' };
}
