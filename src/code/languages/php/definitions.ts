import type { Node } from 'web-tree-sitter';
import { type CodeReference, instanceOf, memberOf, moduleAt, named } from '../../model.js';
import type { Member } from '../classes/definitions.js';
import { nameOf, textsOf } from '../language.js';
import { children, closest, field, type Maybe } from '../nodes.js';

export const TYPES = ['class', 'interface', 'trait', 'enum'].map((it) => `${it}_declaration`);

/** With one of these, a class answers to any name. */
const MAGIC = /^__(call|callStatic|get)$/;
const OPENED_BY_COMMENT = /@mixin\b|AllowDynamicProperties/;

/** What `Shop\Cart\Line` means, read from the root. */
export function referenceAt(path: string): CodeReference | null {
  const parts = path.split('\\').filter(Boolean);
  return memberOf(moduleAt(parts.slice(0, -1).join('\\')), parts.at(-1));
}

export function typeOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'optional_type':
    case 'named_type':
      return typeOf(node.firstNamedChild);
    case 'qualified_name':
      return node.text.startsWith('\\') ? referenceAt(node.text) : null;
    case 'name':
    case 'relative_scope':
      if (/^(self|static)$/.test(node.text)) return selfAt(node);
      return node.text === 'parent' ? null : named(node.text);
    default:
      return null;
  }
}

/** Null in a trait, whose code runs in other classes, and in a class without a name. */
export function selfAt(node: Node): CodeReference | null {
  const type = closest(node, [...TYPES, 'anonymous_class']);
  return !type || /^(trait|anonymous)_/.test(type.type) ? null : named(nameOf(type).join());
}

/** The first name in each, without its `$`. */
function namesOf(nodes: Node[]): string[] {
  return nodes.flatMap((node) => textsOf(field(node, 'name') ?? node, 'name').slice(0, 1));
}

function typeAt(node: Node): Member {
  const body = field(node, 'body');
  const methods = children(body, 'method_declaration');
  const constructor = methods.find((it) => nameOf(it).includes('__construct'));
  const isOpen =
    methods.flatMap(nameOf).some((it) => MAGIC.test(it)) ||
    [node.previousNamedSibling, field(node, 'attributes')].some((it) =>
      OPENED_BY_COMMENT.test(it?.text ?? ''),
    );
  const bases = [
    ...children(node, 'base_clause'),
    // Any other class declares all that its interfaces ask for.
    ...(children(node, 'abstract_modifier').length > 0
      ? children(node, 'class_interface_clause')
      : []),
    ...children(body, 'use_declaration'),
  ].flatMap((it) => children(it, 'name', 'qualified_name', 'relative_name'));
  return {
    kind: 'type',
    names: nameOf(node),
    body,
    header: children(field(constructor, 'parameters'), 'property_promotion_parameter'),
    bases: isOpen ? [null] : bases.map(typeOf),
  };
}

/** A comment's type outranks the declared one, which it may narrow. */
function writtenType(node: Node, name: string, tag: string): CodeReference | null {
  const comment =
    node.previousNamedSibling?.type === 'comment' ? node.previousNamedSibling.text : '';
  const type = new RegExp(String.raw`@(?:\w+-)?${tag}\s+\??([^\s*]+)`).exec(comment)?.[1];
  if (type === undefined) return typeOf(field(node, name));
  if (/^(self|static|\$this)$/.test(type)) return selfAt(node);
  const [, plain] = /^(?:null\|)?([A-Z]\w*)(?:\|null|<[^&|]*>)?$/.exec(type) ?? [];
  return plain === undefined ? null : named(plain);
}

export function read(node: Node): Member | null {
  if (TYPES.includes(node.type)) return typeAt(node);
  const value = instanceOf(writtenType(node, 'type', 'var'));
  switch (node.type) {
    case 'namespace_definition': {
      const body = field(node, 'body');
      return body && { kind: 'type', names: nameOf(node), body, isGroup: true };
    }
    case 'function_definition':
    case 'method_declaration':
      return {
        kind: 'function',
        names: nameOf(node),
        value: writtenType(node, 'return_type', 'return'),
      };
    case 'const_declaration':
    case 'property_declaration':
      return {
        kind: 'value',
        names: namesOf(children(node, 'const_element', 'property_element')),
        value,
      };
    case 'property_promotion_parameter':
    case 'enum_case':
      return { kind: 'value', names: namesOf([node]), value };
    default:
      return null;
  }
}
