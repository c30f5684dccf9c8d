import type { Node } from 'web-tree-sitter';
import {
  instanceOf,
  memberOf,
  named,
  type CodeReference,
  resultOf,
  type Use,
} from '../../model.js';
import type { Binding, Usage } from '../language.js';
import { bind, bindAll, children, each, field, type Maybe, useCall, useMember } from '../nodes.js';
import { typeOf } from './definitions.js';

function referenceOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'identifier':
      return named(node.text);
    case 'selector_expression':
      return memberOf(referenceOf(field(node, 'operand')), field(node, 'field')?.text);
    case 'parenthesized_expression':
      return referenceOf(node.firstNamedChild);
    case 'unary_expression':
      return /^[&*]/.test(node.text) ? referenceOf(field(node, 'operand')) : null;
    case 'composite_literal':
      return instanceOf(typeOf(field(node, 'type')));
    case 'call_expression':
      return resultOf(referenceOf(field(node, 'function')));
    default:
      return null;
  }
}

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

function typed(node: Node): Binding[] {
  const value =
    node.type === 'variadic_parameter_declaration' ? null : instanceOf(typeOf(field(node, 'type')));
  return node.childrenForFieldName('name').flatMap((name) => bind(name, value));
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
    ...each(
      ['parameter_declaration', 'variadic_parameter_declaration', 'var_spec', 'const_spec'],
      typed,
    ),
    short_var_declaration: (node) =>
      children(field(node, 'left')).flatMap((name, index) =>
        bind(name, referenceOf(children(field(node, 'right'))[index])),
      ),
    ...each(['range_clause', 'receive_statement'], (node) => bindAll(field(node, 'left'))),
    type_switch_statement: (node) => bindAll(field(node, 'alias')),
    type_spec: (node) =>
      node.parent?.parent?.type === 'source_file' ? [] : bind(field(node, 'name'), null),
  },
};
