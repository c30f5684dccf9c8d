import type { Node } from 'web-tree-sitter';
import { type Definition, inline } from '../../model.js';
import { resultAmong } from '../../variables.js';
import { children, closest, field, hasToken, type Maybe, methodOf } from '../nodes.js';
import { FUNCTIONS, isNothing, isTyped, referenceOf } from './references.js';
import { MAY_BE_CLASS } from './types.js';
import { variables } from './variables.js';

type Result = Pick<Definition, 'value' | 'isInferred' | 'givesReceiver'>;

/** It is then a subclass's. */
const HANDS_ON_THIS = /[=?:] this\b(?!\.)/;
const FILLS_OBJECT = /(?<!\bthis)(\.\w+|\]) = |\bObject\.(assign|definePropert)/;

/** A class, or what another method gives, which may be `this`. */
function mayBeOther(value: Maybe): boolean {
  const isClass = value?.type === 'identifier' && MAY_BE_CLASS.test(value.text);
  return isClass || methodOf(value).receiver?.type === 'this';
}

function returnedBy(node: Node): Maybe[] {
  const body = hasToken(node, '*') ? null : field(node, 'body');
  if (body?.type !== 'statement_block') return [body];
  return body
    .descendantsOfType('return_statement')
    .filter((statement) => closest(statement, FUNCTIONS)?.id === node.id)
    .flatMap((statement) => children(statement).slice(0, 1))
    .filter((value) => !isNothing(value));
}

/** What a function without a return type gives. */
export function inferredFrom(node: Node): Result {
  const values = returnedBy(node);
  if (values.some((it) => it?.type === 'this'))
    return { value: null, givesReceiver: values.length === 1 };
  const written = values.map((it) => (mayBeOther(it) ? null : referenceOf(it)));
  if (written.length === 0 || written.includes(null)) return { value: null };
  const shapes = written.flatMap((it, index) =>
    it?.kind === 'inline' && values[index]?.type === 'object' ? it.shape : [],
  );
  // What is spread into an object is not followed, which spares reading the function's variables.
  if (shapes.length === written.length) {
    const bases = shapes.flatMap((it) => it.bases.map(() => null));
    return {
      value: inline(
        shapes.flatMap((it) => it.members),
        bases,
      ),
    };
  }
  if (HANDS_ON_THIS.test(node.text) || (!isTyped(node) && FILLS_OBJECT.test(node.text)))
    return { value: null };
  return resultAmong(node, variables, values, written);
}
