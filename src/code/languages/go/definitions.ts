import type { Node } from 'web-tree-sitter';
import { wordsOf } from '../../../core/words.js';
import {
  CALL,
  type Definition,
  holding,
  inline,
  instanceOf,
  itemOf,
  resultOf,
  memberOf,
  named,
  type CodeReference,
  type TypeShape,
} from '../../model.js';
import { textsOf } from '../language.js';
import { children, define, field, type Maybe } from '../nodes.js';

/** A function's name, a group in brackets, or the rest of a declaration's line. */
const TOP_LEVEL = /^func\s*(?:\([^)]*\)\s*)?(\w+)|^(?:type|var|const)\b *(?:\($([^]*?)^\)|(.*))/gm;

export function typeOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'type_identifier':
      return named(node.text);
    case 'qualified_type':
      return memberOf(named(field(node, 'package')?.text ?? ''), field(node, 'name')?.text);
    case 'pointer_type':
    case 'generic_type':
    case 'type_elem':
      return typeOf(node.firstNamedChild);
    case 'slice_type':
    case 'array_type':
      return holding(typeOf(field(node, 'element')));
    case 'map_type':
      return holding(typeOf(field(node, 'value')));
    case 'function_type':
      return inline(functionOf(node, CALL), [null]);
    case 'struct_type':
      return { kind: 'inline', shape: shapeOf(node) };
    default:
      return null;
  }
}

export function referenceOf(node: Maybe): CodeReference | null {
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
    case 'type_assertion_expression':
      return instanceOf(typeOf(field(node, 'type')));
    case 'index_expression':
      return itemOf(referenceOf(field(node, 'operand')));
    case 'call_expression':
      return resultOf(referenceOf(field(node, 'function')));
    default:
      return null;
  }
}

/** What each name of a `var` or `const` holds, by its type or else its value. */
export function heldBy(node: Node, index: number): CodeReference | null {
  const type = field(node, 'type');
  return type ? instanceOf(typeOf(type)) : referenceOf(children(field(node, 'value'))[index]);
}

function functionOf(node: Node, name?: string): Definition[] {
  const list = field(node, 'parameters');
  const parameters = children(list, 'parameter_declaration').flatMap((it) => {
    const names = it.childrenForFieldName('name');
    return (names.length > 0 ? names : [it]).map(({ text }) => ({ name: text, isOptional: false }));
  });
  const result = field(node, 'result');
  const first = result?.type === 'parameter_list' ? field(children(result)[0], 'type') : result;
  return define(node, name ?? field(node, 'name'), {
    kind: 'function',
    owner: textsOf(field(node, 'receiver'), 'type_identifier')[0],
    signature: {
      parameters,
      isVariadic: children(list, 'variadic_parameter_declaration').length > 0,
    },
    value: typeOf(first),
  });
}

function valuesOf(node: Node): Definition[] {
  return node
    .childrenForFieldName('name')
    .filter(({ isNamed }) => isNamed)
    .flatMap((name, index) => define(node, name, { kind: 'value', value: heldBy(node, index) }));
}

function shapeOf(type: Maybe): TypeShape {
  if (type?.type === 'interface_type') {
    return {
      members: children(type, 'method_elem').flatMap((it) => functionOf(it)),
      bases: children(type, 'type_elem').map(typeOf),
    };
  }
  if (type?.type !== 'struct_type') {
    // `type Status string` has only its own methods; `type B A` also has the fields of A.
    return {
      members: [],
      bases: /^([a-z\d]+$|\[|map\[|func\()/.test(type?.text ?? '') ? [] : [typeOf(type)],
    };
  }
  const fields = children(type.firstNamedChild, 'field_declaration');
  const embedded = fields.filter((it) => !field(it, 'name'));
  const asFields = embedded.flatMap((it) =>
    define(it, textsOf(it, 'type_identifier')[0], {
      kind: 'value',
      value: instanceOf(typeOf(field(it, 'type'))),
    }),
  );
  return {
    members: [...fields.flatMap(valuesOf), ...asFields],
    bases: embedded.map((it) => typeOf(field(it, 'type'))),
  };
}

export function definitions(node: Node): Definition[] {
  switch (node.type) {
    case 'function_declaration':
    case 'method_declaration':
      return functionOf(node);
    case 'type_spec':
      return define(node, field(node, 'name'), {
        kind: 'type',
        shape: shapeOf(field(node, 'type')),
      });
    case 'type_alias':
      return define(node, field(node, 'name'), {
        kind: 'type',
        value: typeOf(field(node, 'type')),
      });
    case 'const_spec':
    case 'var_spec':
      return valuesOf(node);
    case 'type_declaration':
    case 'const_declaration':
    case 'var_declaration':
    case 'var_spec_list':
      return children(node).flatMap(definitions);
    default:
      return [];
  }
}

export function scan(text: string): string[] {
  return Array.from(text.matchAll(TOP_LEVEL), (match) => wordsOf(match.slice(1).join(' '))).flat();
}
