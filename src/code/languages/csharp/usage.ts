import type { Node } from 'web-tree-sitter';
import {
  applied,
  awaited,
  type CodeReference,
  ENCLOSING,
  instanceOf,
  itemOf,
  memberOf,
  named,
  resultOf,
  type Use,
} from '../../model.js';
import { resultOfOwn } from '../classes/definitions.js';
import type { Usage } from '../language.js';
import { bind, children, closest, each, field, type Maybe, useCall, useMember } from '../nodes.js';
import { plainName, read, typeOf, TYPES } from './definitions.js';

/** The factories of test doubles, the container of services, and the readers of JSON. */
const GIVES_ITS_TYPE =
  /(?:^Substitute\.For|^Mock\.Of|^A\.Fake|\.Get(?:Required)?Service|^JsonSerializer\.Deserialize|^JsonConvert\.DeserializeObject)<(\w+)>$/;

/** LINQ's methods whose lambda gets each item, those that give some of the items, and those that give one. */
const TAKES_ITEMS =
  /^(Where|Select|Any|All|Count|Sum|OrderBy\w*|(First|Last|Single)(OrDefault)?)(Async)?$/;
const KEEPS_ITEMS = /^(Where|OrderBy\w*|ToList|ToArray|AsNoTracking)$/;
const GIVES_AN_ITEM = /^(First|Last|Single)(OrDefault)?$/;

/** The two sides of `cart.Total` or `cart?.Total`. */
function sidesOf(node: Node): [object: Maybe, name: Maybe] {
  return node.type === 'member_access_expression'
    ? [field(node, 'expression'), plainName(field(node, 'name'))]
    : [field(node, 'condition'), plainName(field(node.lastNamedChild, 'name'))];
}

function itemIn(list: Maybe): CodeReference | null {
  const callee = field(list, 'function');
  const keepsItems = KEEPS_ITEMS.test(field(callee, 'name')?.text ?? '');
  return keepsItems ? itemIn(field(callee, 'expression')) : itemOf(referenceOf(list));
}

function referenceOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'identifier':
      return named(node.text);
    case 'this':
      return instanceOf(named(field(closest(node, TYPES), 'name')?.text ?? ENCLOSING));
    case 'base': {
      const type = closest(node, TYPES);
      return instanceOf((type && read(type))?.bases?.[0] ?? null);
    }
    case 'element_access_expression':
      // A range gives a list again.
      return /^\[\^?\d+\]$/.test(field(node, 'subscript')?.text ?? '')
        ? itemIn(field(node, 'expression'))
        : null;
    case 'as_expression':
      return instanceOf(typeOf(field(node, 'right')));
    case 'member_access_expression':
    case 'conditional_access_expression': {
      const [object, name] = sidesOf(node);
      return memberOf(referenceOf(object), name?.text);
    }
    case 'invocation_expression': {
      const callee = field(node, 'function');
      const count = children(field(node, 'arguments')).length;
      if (callee?.type === 'identifier')
        return (
          resultOfOwn(closest(node, TYPES), callee.text, read, count) ??
          resultOf(named(callee.text))
        );
      const [, type] = GIVES_ITS_TYPE.exec(callee?.text ?? '') ?? [];
      if (type !== undefined) return instanceOf(named(type));
      const [name = '', receiver] = [field(callee, 'name')?.text, field(callee, 'expression')];
      if (GIVES_AN_ITEM.test(name)) return itemIn(receiver);
      if (name === 'ConfigureAwait') return referenceOf(receiver);
      const types = children(children(field(callee, 'name'), 'type_argument_list')[0]).map(typeOf);
      return resultOf(applied(referenceOf(callee), types), count);
    }
    case 'await_expression':
      return awaited(referenceOf(node.firstNamedChild));
    case 'parenthesized_expression':
    case 'postfix_unary_expression':
      return referenceOf(node.firstNamedChild);
    case 'object_creation_expression':
    case 'cast_expression':
      return instanceOf(typeOf(field(node, 'type')));
    default:
      return null;
  }
}

function accessed(node: Node): Use[] {
  const call = node.parent?.type === 'invocation_expression' ? node.parent : null;
  if (call) return useCall(referenceOf(node), field(call, 'arguments'));
  const [object, name] = sidesOf(node);
  return useMember(referenceOf(object), name);
}

/** What a lambda's parameter holds: an item, or in `mock.Setup(it => …)` the mock's stand-in. */
function passedTo(parameter: Node): CodeReference | null {
  const callee = field(parameter.parent?.parent?.parent?.parent, 'function');
  if (TAKES_ITEMS.test(field(callee, 'name')?.text ?? ''))
    return itemIn(field(callee, 'expression'));
  const isOfMoq =
    /^(Setup|Verify)(Get|Set|Sequence)?$/.test(field(callee, 'name')?.text ?? '') &&
    parameter.tree.rootNode.text.includes('Mock<');
  return isOfMoq ? referenceOf(field(callee, 'expression')) : null;
}

function keysOf(type: Maybe, creation: Node): Use[] {
  return children(children(creation, 'initializer_expression')[0], 'assignment_expression')
    .map((it) => field(it, 'left'))
    .flatMap((key) => (key?.type === 'identifier' ? useMember(typeOf(type), key, 'key') : []));
}

export const usage: Usage = {
  functions: [
    ...['method_declaration', 'constructor_declaration', 'local_function_statement'],
    ...['lambda_expression', 'anonymous_method_expression', 'accessor_declaration', ...TYPES],
  ],
  uses: {
    ...each(['member_access_expression', 'conditional_access_expression'], accessed),
    invocation_expression(node) {
      const callee = field(node, 'function');
      return callee?.type === 'identifier'
        ? useCall(named(callee.text), field(node, 'arguments'))
        : [];
    },
    object_creation_expression: (node) => keysOf(field(node, 'type'), node),
    implicit_object_creation_expression: (node) =>
      node.parent?.type === 'variable_declarator'
        ? keysOf(field(node.parent.parent, 'type'), node)
        : [],
  },
  bindings: {
    ...each(
      [
        ...['parameter', 'property_declaration', 'catch_declaration'],
        ...['declaration_pattern', 'declaration_expression'],
      ],
      (node) =>
        // `Color Color { get; }` lets the name mean the property or the type, and both have its members.
        bind(field(node, 'name'), instanceOf(typeOf(field(node, 'type')))),
    ),
    variable_declarator(node) {
      const type = field(node.parent, 'type');
      return bind(
        field(node, 'name'),
        type?.type === 'implicit_type' ? referenceOf(children(node)[1]) : instanceOf(typeOf(type)),
      );
    },
    foreach_statement(node) {
      const type = field(node, 'type');
      return bind(
        field(node, 'left'),
        type?.text === 'var' ? itemIn(field(node, 'right')) : instanceOf(typeOf(type)),
      );
    },
    implicit_parameter: (node) => bind(node, passedTo(node)),
    ...each(
      [
        ...['tuple_pattern', 'recursive_pattern', 'var_pattern', 'list_pattern', 'type_parameter'],
        ...['parenthesized_variable_designation', 'from_clause'],
      ],
      (node) => node.childrenForFieldName('name').flatMap((it) => bind(it, null)),
    ),
    ...each(['let_clause', 'join_clause'], (node) => bind(children(node, 'identifier')[0], null)),
    ...each(TYPES, (node) => (closest(node, TYPES) ? bind(field(node, 'name'), null) : [])),
  },
};
