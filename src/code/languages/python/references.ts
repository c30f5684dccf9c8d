import type { Node } from 'web-tree-sitter';
import {
  awaited,
  type CodeReference,
  instanceOf,
  itemOf,
  memberOf,
  named,
  oneOf,
  resultOf,
} from '../../model.js';
import { children, field, type Maybe } from '../nodes.js';
import { BY_KEY, listOf, typeOf } from './annotations.js';

const MOCK = /^(\w+\.)*(Async|Magic|NonCallable(Magic)?)?Mock$/;

/** As in `cart.seen = True` and SQLAlchemy's `backref="cart"`, which give an object a member that its class lacks. */
export function settingOf(name: string): RegExp {
  return new RegExp(
    String.raw`(?<!\bself)\.${name} = |((setattr(__)?|patch\.object)\([^,]+,|\bbackref *[=(])\s*["']${name}["']`,
  );
}

export function isSetFromOutside(attribute: Maybe): boolean {
  return !!attribute && settingOf(attribute.text).test(attribute.tree.rootNode.text);
}

/** The class that a mock must look like. */
function specOf(call: Node): Maybe {
  const callee = field(call, 'function')?.text ?? '';
  const given = children(field(call, 'arguments'));
  const [only, another] = given;
  // Any other keyword gives the mock a member.
  if (MOCK.test(callee))
    return !another && /^spec(_set)?=/.test(only?.text ?? '') ? field(only, 'value') : null;
  const isPlain = given.slice(1).every(({ text }) => /^(instance|spec_set)=/.test(text));
  return /(^|\.)create_autospec$/.test(callee) && isPlain ? only : null;
}

function givenBy(call: Node): CodeReference | null {
  const callee = field(call, 'function');
  const list = field(call, 'arguments');
  const [first, second] = list?.type === 'argument_list' ? children(list) : [list];
  const spec = specOf(call);
  if (spec) return instanceOf(referenceOf(spec));
  if (/^(sorted|reversed|list|tuple|iter)$/.test(callee?.text ?? ''))
    return listOf(itemOf(referenceOf(first)));
  if (callee?.text === 'next' && (!second || second.type === 'none'))
    return itemOf(referenceOf(first));
  if (/^((typing|t)\.)?cast$/.test(callee?.text ?? '')) return instanceOf(typeOf(first));
  return resultOf(referenceOf(callee));
}

/** `[it for it in carts if …]` has the items of `carts`, unless it picks them by their class. */
function selectedBy(node: Node): CodeReference | null {
  const [loop, another] = children(node, 'for_in_clause');
  const keepsItems = !another && field(loop, 'left')?.text === field(node, 'body')?.text;
  return keepsItems && !/\b(isinstance|hasattr|type)\(/.test(node.text)
    ? listOf(itemOf(referenceOf(field(loop, 'right'))))
    : null;
}

/** Taken from its class, as in `User.role.in_(…)`, a field may be a column and not a value. */
function isFieldOfClass(attribute: Node): boolean {
  const owner = field(attribute, 'object');
  const isOfClass = /^[A-Z]\w*[a-z]\w*$/.test((field(owner, 'attribute') ?? owner)?.text ?? '');
  const isField = /^[a-z_]/.test(field(attribute, 'attribute')?.text ?? '');
  return isOfClass && isField && attribute.parent?.type !== 'call';
}

function eitherOf(...choices: Maybe[]): CodeReference | null {
  return oneOf(choices.filter((it) => !/^(None|\[\])$/.test(it?.text ?? '')).map(referenceOf));
}

export function referenceOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'identifier':
      return named(node.text);
    case 'attribute':
      return isSetFromOutside(field(node, 'attribute')) || isFieldOfClass(node)
        ? null
        : memberOf(referenceOf(field(node, 'object')), field(node, 'attribute')?.text);
    case 'subscript': {
      // As in `Db = Annotated[Session, …]`, which is a type.
      if (/^(Annotated|Optional|Union|Callable)\[/.test(node.text)) return typeOf(node);
      const whole = referenceOf(field(node, 'value'));
      const isSlice = field(node, 'subscript')?.type === 'slice';
      return isSlice ? listOf(itemOf(whole)) : itemOf(whole, BY_KEY);
    }
    case 'parenthesized_expression':
      return referenceOf(node.firstNamedChild);
    case 'boolean_operator':
      return field(node, 'operator')?.type === 'or'
        ? eitherOf(field(node, 'left'), field(node, 'right'))
        : null;
    case 'conditional_expression':
      return eitherOf(node.firstNamedChild, node.lastNamedChild);
    case 'list_comprehension':
    case 'generator_expression':
      return selectedBy(node);
    case 'call':
      return givenBy(node);
    case 'await':
      return awaited(referenceOf(node.firstNamedChild));
    default:
      return null;
  }
}

/** As written, without the `@`. */
export function decoratorsOf(definition: Maybe): string[] {
  return children(definition?.parent, 'decorator').map(({ text }) => text.slice(1));
}

/** Whether its only decorator makes it a fixture of its own name. */
export function isFixture(decorators: string[]): boolean {
  return decorators.length === 1 && /^(\w+\.)?fixture\b(?![^]*\bname=)/.test(decorators.join());
}

export function parameterName(parameter: Node): string {
  const name =
    field(parameter, 'name') ??
    (parameter.type === 'typed_parameter' ? parameter.firstNamedChild : parameter);
  return name?.text ?? '';
}
