import type { Node } from 'web-tree-sitter';
import {
  type CodeReference,
  type Definition,
  implied,
  inline,
  instanceOf,
  itemOf,
} from '../../model.js';
import { resultAmong } from '../../variables.js';
import { closest, field, hasToken } from '../nodes.js';
import { typeOf } from './annotations.js';
import { referenceOf } from './references.js';
import { variables } from './variables.js';

type Result = Pick<Definition, 'value' | 'isInferred'>;

const FILLS_OBJECT = /\b(setattr|vars)\(|__dict__/;

/** What the function's own `return` or `yield` statements give, but for None. */
function givenBy(node: Node, statement: 'return_statement' | 'yield'): Node[] {
  return node
    .descendantsOfType(statement)
    .filter((it) => it.isNamed && closest(it, variables.functions)?.id === node.id)
    .flatMap((it) => (hasToken(it, 'from') ? it : (it.firstNamedChild ?? [])))
    .filter(({ type }) => type !== 'none');
}

function inferred(node: Node, values: Node[]): Result {
  const written = values.map(referenceOf);
  if (written.length === 0 || written.includes(null) || FILLS_OBJECT.test(node.text)) return {};
  return resultAmong(node, variables, values, written);
}

/** Without an annotation, a method's result is unknown, as a subclass may return something else. */
export function returnedBy(node: Node, isMember: boolean): Result {
  const annotation = field(node, 'return_type');
  if (annotation) return { value: typeOf(annotation) };
  if (isMember || /\byield\b/.test(node.text)) return {};
  return inferred(node, givenBy(node, 'return_statement'));
}

export function returnsSelf(node: Node): boolean {
  const annotation = field(node, 'return_type');
  if (/^"?(\w+\.)?Self"?$/.test(annotation?.text ?? '')) return true;
  const values = givenBy(node, 'return_statement');
  return values.length > 0 && values.every(({ text }) => /^(self|cls\([^()]*\))$/.test(text));
}

/** What a fixture or a context manager hands over. */
export function providedBy(node: Node): Result {
  const values = givenBy(node, 'yield');
  if (values.length === 0) return returnedBy(node, false);
  const annotation = field(node, 'return_type');
  return annotation ? { value: itemOf(typeOf(annotation)) } : inferred(node, values);
}

/** The object that `@contextmanager` makes a function return. */
export function contextManagerOf(node: Node): CodeReference {
  const isAsync = hasToken(node, 'async');
  const value = instanceOf(providedBy(node).value ?? null);
  const enter = implied(isAsync ? '__aenter__' : '__enter__', 'function', value);
  return inline([{ ...enter, isAsync }], [null]);
}
