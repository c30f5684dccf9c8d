import type { Node } from 'web-tree-sitter';
import { holding, itemOf, named, type Use } from '../../model.js';
import type { Binding, Usage } from '../language.js';
import {
  bind,
  bindAll,
  children,
  closest,
  each,
  field,
  useCall,
  useMember,
  within,
} from '../nodes.js';
import { heldBy, referenceOf, typeOf } from './definitions.js';

/** What a variable that is declared in them does not outlive. */
const SCOPES = [
  ...['block', 'if_statement', 'for_statement', 'expression_switch_statement'],
  ...[
    'type_switch_statement',
    'expression_case',
    'default_case',
    'type_case',
    'communication_case',
  ],
];

function called(node: Node): Use[] {
  const list = field(node, 'arguments');
  const given = children(list);
  // `f(g())` passes all the results of `g`.
  const isSpread =
    given.some(({ type }) => type === 'variadic_argument') ||
    (given.length === 1 && given[0]?.type === 'call_expression');
  return useCall(referenceOf(field(node, 'function')), list, {
    count: isSpread ? null : given.length,
    keywords: [],
  });
}

function keysOf(literal: Node): Use[] {
  const type = typeOf(field(literal, 'type'));
  return children(field(literal, 'body'), 'keyed_element')
    .map((it) => it.firstNamedChild?.firstNamedChild)
    .flatMap((key) => (key?.type === 'identifier' ? useMember(type, key, 'key') : []));
}

function declared(node: Node): Binding[] {
  const names = node.childrenForFieldName('name').filter(({ isNamed }) => isNamed);
  return names.flatMap((name, index) => bind(name, heldBy(node, index)));
}

/** A parameter holds in the body alone, so `config *config.Config` still names the package. */
function parameters(node: Node): Binding[] {
  const body = field(node.parent?.parent, 'body');
  const isVariadic = node.type === 'variadic_parameter_declaration';
  const all = declared(node).map((it) => (isVariadic ? { ...it, value: holding(it.value) } : it));
  // A fragment may lack the body.
  return body || node.tree.rootNode.hasError ? within(all, body) : [];
}

/** A variable holds after its declaration, so `store := store.Open()` still names the package. */
function after(node: Node, bindings: Binding[]): Binding[] {
  return within(bindings, closest(node, SCOPES), node.endIndex);
}

function ranged(node: Node): Binding[] {
  const [key, value] = children(field(node, 'left'));
  return after(node, [
    ...bind(key, null),
    ...bind(value, itemOf(referenceOf(field(node, 'right')))),
  ]);
}

export const usage: Usage = {
  functions: ['function_declaration', 'method_declaration', 'func_literal'],
  uses: {
    selector_expression: (node) =>
      useMember(referenceOf(field(node, 'operand')), field(node, 'field')),
    qualified_type: (node) =>
      useMember(named(field(node, 'package')?.text ?? ''), field(node, 'name')),
    call_expression: called,
    composite_literal: keysOf,
  },
  bindings: {
    ...each(['parameter_declaration', 'variadic_parameter_declaration'], parameters),
    ...each(['var_spec', 'const_spec'], (node) => after(node, declared(node))),
    short_var_declaration: (node) =>
      after(
        node,
        children(field(node, 'left')).flatMap((name, index) =>
          bind(name, referenceOf(children(field(node, 'right'))[index])),
        ),
      ),
    range_clause: ranged,
    receive_statement: (node) => after(node, bindAll(field(node, 'left'))),
    type_switch_statement: (node) =>
      within(bindAll(field(node, 'alias')), node, field(node, 'value')?.endIndex),
    type_spec: (node) =>
      node.parent?.parent?.type === 'source_file' ? [] : bind(field(node, 'name'), null),
  },
};
