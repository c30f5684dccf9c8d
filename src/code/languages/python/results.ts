import type { Node } from 'web-tree-sitter';
import { type CodeReference, type Definition, instanceOf } from '../../model.js';
import { closest, field, hasToken, type Maybe } from '../nodes.js';
import { referenceOf, typeOf, typeWritten } from './references.js';

type Result = Pick<Definition, 'value' | 'isInferred'>;

const GENERATOR = /^"?(?:\w+\.)*(?:Async)?(?:Iterator|Iterable|Generator)\[\s*([\w.]+)\s*[,\]]/;

/** The nodes of a function that are not those of one inside it. */
function ownNodes(node: Node, type: string): Node[] {
  return node
    .descendantsOfType(type)
    .filter((it) => it.isNamed && closest(it, ['function_definition', 'lambda'])?.id === node.id);
}

/** What the only `return` or `yield` gives. For a variable that is bound once, what it was given. */
function onlyGiven(node: Node, statement: 'return_statement' | 'yield'): Maybe {
  const [only, another] = ownNodes(node, statement);
  const given = another ? null : only?.firstNamedChild;
  if (given?.type !== 'identifier' || given.text === 'self') return given;
  const bindings = node.text.match(
    new RegExp(String.raw`\b${given.text}\b(, \w+)* (:?=|in) |\bas ${given.text}\b`, 'g'),
  );
  const assignment = ownNodes(node, 'assignment').find(
    (it) => field(it, 'left')?.text === given.text,
  );
  return bindings?.length === 1 ? field(assignment, 'right') : null;
}

/** Only a call such as `Cart()` or `Cart.empty()` counts, since any other name may be a local one. */
function inferred(node: Node, statement: 'return_statement' | 'yield'): Result {
  const given = onlyGiven(node, statement);
  const isOfClass = /^[A-Z]\w*(\.\w+)?$/.test(field(given, 'function')?.text ?? '');
  return isOfClass ? { value: referenceOf(given), isInferred: true } : {};
}

/** Without an annotation, a method's result is unknown, as a subclass may return something else. */
export function returnedBy(node: Node, isMember: boolean): Result {
  const annotation = field(node, 'return_type');
  if (annotation) return { value: typeOf(annotation) };
  return isMember || /\byield\b/.test(node.text) ? {} : inferred(node, 'return_statement');
}

export function returnsSelf(node: Node): boolean {
  const annotation = field(node, 'return_type');
  if (annotation) return /^"?(\w+\.)?Self"?$/.test(annotation.text);
  return /^(self|cls\([^()]*\))$/.test(onlyGiven(node, 'return_statement')?.text ?? '');
}

/** What a fixture or a context manager hands over. */
export function providedBy(node: Node): Result {
  if (ownNodes(node, 'yield').length === 0) return returnedBy(node, false);
  const annotation = field(node, 'return_type');
  return annotation
    ? { value: typeWritten(GENERATOR.exec(annotation.text)?.[1] ?? '') }
    : inferred(node, 'yield');
}

/** The object that `@contextmanager` makes a function return. */
export function contextManagerOf(node: Node): CodeReference {
  const isAsync = hasToken(node, 'async');
  const value = instanceOf(providedBy(node).value ?? null);
  const name = isAsync ? '__aenter__' : '__enter__';
  const enter: Definition = { name, kind: 'function', line: 1, lastLine: 1, value, isAsync };
  return { kind: 'inline', shape: { members: [enter], bases: [null] } };
}

/** Whether its only decorator makes it a fixture of its own name. */
export function isFixture(decorators: string[]): boolean {
  return decorators.length === 1 && /^(\w+\.)?fixture\b(?![^]*\bname=)/.test(decorators.join());
}
