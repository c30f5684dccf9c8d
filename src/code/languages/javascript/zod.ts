import type { Node } from 'web-tree-sitter';
import { type CodeReference, holding, itemOf } from '../../model.js';
import { children, define, field, type Maybe, methodOf } from '../nodes.js';
import { keyOf, PARSED, shapeOf } from './types.js';

/** The methods that add no key to an object. */
const KEEPS_KEYS =
  /^(strict|refine|superRefine|describe|readonly|partial|optional|nullable|nullish|default)$/;

function accepting(type: CodeReference | null): CodeReference | null {
  return holding(type, PARSED);
}

/** The schema that a call makes. Undefined if it is no call of zod's. */
export function schemaOf(
  call: Node,
  referenceOf: (node: Maybe) => CodeReference | null,
): CodeReference | null | undefined {
  const { name, receiver } = methodOf(call);
  const [first] = children(field(call, 'arguments'));
  const parsedBy = (schema: Maybe): CodeReference | null => itemOf(referenceOf(schema), PARSED);

  function objectOf(bases: (CodeReference | null)[]): CodeReference | null {
    if (first?.type !== 'object') return null;
    const spread = children(first, 'spread_element').map(() => null);
    const shape = shapeOf(first, [...bases, ...spread], (part) =>
      part.type === 'spread_element'
        ? []
        : define(part, keyOf(part), { kind: 'value', value: parsedBy(field(part, 'value')) }),
    );
    return accepting({ kind: 'inline', shape });
  }

  if (!receiver) return undefined;
  if (receiver.type !== 'identifier' || receiver.text !== 'z') {
    if (name === 'extend') return objectOf([parsedBy(receiver)]);
    return KEEPS_KEYS.test(name) ? accepting(parsedBy(receiver)) : undefined;
  }
  if (name === 'array') return accepting(holding(parsedBy(first)));
  return /^(object|strictObject)$/.test(name) ? objectOf([]) : null;
}
