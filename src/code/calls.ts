import type { Target } from './follow/target.js';
import type { Declared } from './lookup.js';
import type { Arguments, CodeReference, Literal, Signature, Use } from './model.js';

export type CallFault =
  | { kind: 'keyword'; name: string }
  | { kind: 'literal'; name: string; given: Literal; takes: Literal }
  | { kind: 'too-many' | 'too-few'; given: number; limit: number };

export interface Mismatch {
  callee: Declared;
  signature: Signature;
  fault: CallFault;
}

/** A type that others choose may be TypeScript's `void`, and its argument then be left out. */
function mayBeVoid(type: CodeReference | null | undefined): boolean {
  if (type?.kind === 'inline')
    return type.shape.isUnion === true && type.shape.bases.some(mayBeVoid);
  return type?.kind === 'typeParameter';
}

function faultOf(
  signature: Signature,
  { count, keywords, literals = [] }: Arguments,
  receivers: number,
): CallFault | null {
  const { parameters, isVariadic, takesAnyKeyword } = signature;
  const unknown = keywords.find((keyword) => !parameters.some((it) => it.name === keyword));
  if (unknown && !takesAnyKeyword) return { kind: 'keyword', name: unknown };
  if (count === null) return null;
  for (const [index, { name, takes }] of parameters.entries()) {
    const given = literals[index];
    if (takes && given && given !== takes) return { kind: 'literal', name, given, takes };
  }
  const positions = parameters.filter(({ isKeywordOnly }) => !isKeywordOnly).length;
  if (!isVariadic && count > positions + receivers)
    return { kind: 'too-many', given: count, limit: positions };
  const isLeftOut = parameters.some(
    (it, index) =>
      !it.isOptional &&
      !mayBeVoid(it.type) &&
      !keywords.includes(it.name) &&
      (index >= count || it.isKeywordOnly),
  );
  const limit = parameters.filter(({ isOptional }) => !isOptional).length;
  return isLeftOut ? { kind: 'too-few', given: count + keywords.length, limit } : null;
}

/** Null unless the callee's signatures are all known and none of them takes the call. */
export function mismatchOf({ reference, arguments: given }: Use, target: Target): Mismatch | null {
  // Calling a variable may run anything.
  if (!given || !('declared' in target) || !['name', 'member'].includes(reference.kind))
    return null;
  const isThroughType =
    reference.kind === 'member' &&
    ['name', 'member'].includes(reference.of.kind) &&
    /^[A-Z]/.test('name' in reference.of ? reference.of.name : '');
  const mismatches = target.declared.map((callee) => {
    const { signature } = callee.definition;
    const fault =
      signature && faultOf(signature, given, isThroughType && signature.hasReceiver ? 1 : 0);
    return fault ? { callee, signature, fault } : null;
  });
  return mismatches.includes(null) ? null : (mismatches[0] ?? null);
}
