import type { Node } from 'web-tree-sitter';
import {
  CALL,
  type CodeReference,
  type Definition,
  inline,
  instanceOf,
  moduleAt,
  rootOf,
} from '../../model.js';
import { type Declaration, textsOf, withMembers } from '../language.js';
import { children, closest, define, field, hasToken, type Maybe } from '../nodes.js';
import { entries } from './imports.js';
import { fieldAt, pathOf } from './paths.js';

/** A parameter that takes a closure: as `impl Fn(&Cart)`, or by a type parameter with such a bound. */
function closureAt(type: Maybe, owner: Node): CodeReference | null {
  const bounds = children(owner, 'type_parameters', 'where_clause')
    .flatMap((it) => children(it))
    .filter((it) => it.firstNamedChild?.text === type?.text);
  const [bound] = [type, ...bounds].flatMap((it) => it?.descendantsOfType('function_type') ?? []);
  if (!bound) return null;
  const parameters = children(field(bound, 'parameters')).map((it) => ({
    name: '',
    isOptional: false,
    type: instanceOf(pathOf(it)),
  }));
  const members = define(bound, CALL, {
    kind: 'function',
    signature: { parameters, isVariadic: false },
  });
  return inline(members, [null]);
}

function unnamedFields(list: Maybe): Definition[] {
  return (list?.childrenForFieldName('type') ?? []).flatMap((it, index) =>
    define(it, fieldAt(index), { kind: 'value', value: instanceOf(pathOf(it)) }),
  );
}

/** What a module such as `mod prelude { … }` passes on from its crate. */
function passedOnBy(module: Node): Definition[] {
  return children(field(module, 'body'), 'use_declaration').flatMap((node) =>
    entries(field(node, 'argument')).flatMap(({ as, reference }) => {
      const root = rootOf(reference);
      const isOwn = root.kind === 'module' && root.specifier === 'crate' && as !== '*';
      return isOwn ? define(node, as, { kind: 'value', value: reference }) : [];
    }),
  );
}

function functionOf(node: Node): Definition[] {
  const list = field(node, 'parameters');
  const parameters = children(list, 'parameter')
    .map((it) => ({
      name: field(it, 'pattern')?.text ?? '',
      isOptional: false,
      type: closureAt(field(it, 'type'), node),
    }))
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

/** The file of `b` in `mod a { mod b; }` is `a/b.rs`. */
function pathOfModule(node: Node): string {
  const [outer, name = ''] = [closest(node, ['mod_item']), field(node, 'name')?.text];
  return outer ? `${pathOfModule(outer)}/${name}` : name;
}

/** `#[path = "…"]` puts a module's file anywhere. */
function hasOwnPath({ previousNamedSibling: before }: Node): boolean {
  if (!before || !/^attribute_item$|comment$/.test(before.type)) return false;
  return /\bpath\s*=/.test(before.text) || hasOwnPath(before);
}

export function declaration(node: Node): Declaration {
  if (/^(trait|mod)_item$/.test(node.type)) return withMembers(node);
  if (node.type !== 'impl_item') return { names: definitions(node).map(({ name }) => name) };
  const names = textsOf(field(node, 'type'), 'type_identifier', 'primitive_type').slice(0, 1);
  return { names, body: field(node, 'body') };
}

export function definitions(node: Node): Definition[] {
  const name = field(node, 'name');
  const body = field(node, 'body');
  const members = (): Definition[] =>
    body?.type === 'ordered_field_declaration_list'
      ? unnamedFields(body)
      : children(body).flatMap(definitions);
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
      return body
        ? define(node, name, {
            kind: 'type',
            shape: { members: [...members(), ...passedOnBy(node)], bases: [null] },
          })
        : define(node, name, {
            kind: 'value',
            value: hasOwnPath(node) ? null : moduleAt(`./${pathOfModule(node)}`),
          });
    case 'associated_type':
    case 'macro_definition':
      return define(node, name, { kind: 'value' });
    default:
      return [];
  }
}
