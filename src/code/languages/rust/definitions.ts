import type { Node } from 'web-tree-sitter';
import { type Definition, instanceOf, moduleAt } from '../../model.js';
import { type Declaration, textsOf, withMembers } from '../language.js';
import { children, define, field, hasToken } from '../nodes.js';
import { pathOf } from './paths.js';

function functionOf(node: Node): Definition[] {
  const list = field(node, 'parameters');
  const parameters = children(list, 'parameter')
    .map((it) => ({ name: field(it, 'pattern')?.text ?? '', isOptional: false }))
    .filter(({ name }) => name !== 'self');
  return define(node, field(node, 'name'), {
    kind: 'function',
    // A parameter under `#[cfg]` is not always there.
    signature: list?.text.includes('#[cfg')
      ? undefined
      : { parameters, isVariadic: false, hasReceiver: /^\([^,)]*\bself\b/.test(list?.text ?? '') },
    value: pathOf(field(node, 'return_type')),
    isAsync: children(node, 'function_modifiers').some((it) => hasToken(it, 'async')),
  });
}

/** `impl Deref` gives a type the fields of another. */
function isPointer(node: Node): boolean {
  return new RegExp(`Deref for ${field(node, 'name')?.text ?? ''}\\b`).test(
    node.parent?.text ?? '',
  );
}

export function declaration(node: Node): Declaration {
  if (/^(trait|mod)_item$/.test(node.type)) return withMembers(node);
  if (node.type !== 'impl_item') return { names: definitions(node).map(({ name }) => name) };
  const names = textsOf(field(node, 'type'), 'type_identifier', 'primitive_type').slice(0, 1);
  return { names, body: field(node, 'body') };
}

export function definitions(node: Node): Definition[] {
  const name = field(node, 'name');
  const members = (): Definition[] => children(field(node, 'body')).flatMap(definitions);
  switch (node.type) {
    case 'function_item':
    case 'function_signature_item':
      return functionOf(node);
    case 'struct_item':
    case 'union_item':
    case 'enum_item':
      return define(node, name, {
        kind: 'type',
        shape: { members: members(), bases: isPointer(node) ? [null] : [] },
      });
    // A variant has the methods of its enum.
    case 'enum_variant': {
      const bases = [pathOf(field(node.parent?.parent, 'name'))];
      return define(node, name, { kind: 'type', shape: { members: members(), bases } });
    }
    case 'trait_item':
      return define(node, name, { kind: 'type', shape: { members: members(), bases: [null] } });
    case 'impl_item': {
      const [owner = '_'] = textsOf(field(node, 'type'), 'type_identifier');
      return members().map((member) => ({ ...member, owner }));
    }
    case 'type_item':
      return define(node, name, { kind: 'type', value: pathOf(field(node, 'type')) });
    case 'field_declaration':
    case 'const_item':
    case 'static_item':
      return define(node, name, { kind: 'value', value: instanceOf(pathOf(field(node, 'type'))) });
    case 'mod_item':
      return field(node, 'body')
        ? define(node, name, { kind: 'type', shape: { members: members(), bases: [null] } })
        : define(node, name, { kind: 'value', value: moduleAt(`./${name?.text ?? ''}`) });
    case 'associated_type':
    case 'macro_definition':
      return define(node, name, { kind: 'value' });
    default:
      return [];
  }
}
