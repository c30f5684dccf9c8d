import type { Node } from 'web-tree-sitter';
import {
  awaited,
  instanceOf,
  memberOf,
  type CodeReference,
  resultOf,
  type Use,
} from '../../model.js';
import type { Binding, Usage } from '../language.js';
import { bind, bindAll, children, each, field, type Maybe, useCall, useMember } from '../nodes.js';
import { pathOf, selfAt } from './paths.js';

const SHORTHAND = 'shorthand_field_identifier';

function referenceOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'self':
      return instanceOf(selfAt(node));
    case 'identifier':
    case 'scoped_identifier':
      return pathOf(node);
    case 'field_expression': {
      const name = field(node, 'field');
      return name?.type === 'field_identifier'
        ? memberOf(referenceOf(field(node, 'value')), name.text)
        : null;
    }
    case 'reference_expression':
      return referenceOf(field(node, 'value'));
    case 'struct_expression':
      return instanceOf(pathOf(field(node, 'name')));
    case 'call_expression':
      return resultOf(referenceOf(field(node, 'function')));
    case 'await_expression':
      return awaited(referenceOf(node.firstNamedChild));
    default:
      return null;
  }
}

function isCallee(node: Node): boolean {
  return ['call_expression', 'generic_function'].includes(node.parent?.type ?? '');
}

/** A method that is called is a use of its own, since traits can add those. */
function accessed(node: Node): Use[] {
  const isInPath = /^(scoped_|use_)/.test(node.parent?.type ?? '');
  const name = field(node, 'field') ?? field(node, 'name');
  if (isCallee(node) || isInPath || name?.type === 'integer_literal') return [];
  return useMember(
    field(node, 'value') ? referenceOf(field(node, 'value')) : pathOf(field(node, 'path')),
    name,
  );
}

function keysOf(node: Node): Use[] {
  const type = pathOf(field(node, 'name'));
  return children(field(node, 'body'), 'field_initializer', 'shorthand_field_initializer')
    .map((it) => field(it, 'field') ?? it.lastNamedChild)
    .flatMap((key) => (key?.type === 'integer_literal' ? [] : useMember(type, key, 'key')));
}

function bound(node: Node): Binding[] {
  const pattern = field(node, 'pattern');
  if (pattern?.type !== 'identifier') return bindPattern(pattern);
  const type = field(node, 'type');
  return bind(pattern, type ? instanceOf(pathOf(type)) : referenceOf(field(node, 'value')));
}

/** A capitalised name in a pattern is a variant or a constant. */
function bindPattern(pattern: Maybe): Binding[] {
  return bindAll(pattern, SHORTHAND).filter(({ name }) => /^[a-z_]/.test(name));
}

export const usage: Usage = {
  functions: ['function_item', 'closure_expression'],
  uses: {
    ...each(['field_expression', 'scoped_identifier', 'scoped_type_identifier'], accessed),
    call_expression(node) {
      const [callee, list] = [field(node, 'function'), field(node, 'arguments')];
      const given = children(list);
      const isUnclear = given.some(({ text }) => /^\.\.\.?$/.test(text));
      return useCall(referenceOf(callee), list, {
        count: isUnclear ? null : given.length,
        keywords: [],
      });
    },
    struct_expression: keysOf,
  },
  bindings: {
    ...each(['parameter', 'let_declaration'], bound),
    ...each(['let_condition', 'for_expression', 'match_arm'], (node) =>
      bindPattern(field(node, 'pattern')),
    ),
    closure_parameters: (node) =>
      children(node).flatMap((it) => (it.type === 'parameter' ? [] : bindPattern(it))),
  },
};
