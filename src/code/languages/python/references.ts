import {
  awaited,
  holding,
  itemOf,
  memberOf,
  named,
  type CodeReference,
  resultOf,
} from '../../model.js';
import { children, field, type Maybe, unquoted } from '../nodes.js';

/** As in `cart.seen = True`, which gives an object a member that its class lacks. */
export function settingOf(name: string): RegExp {
  return new RegExp(String.raw`(?<!\bself)\.${name} = |\bsetattr\([^,]+, ["']${name}["']`);
}

export function isSetFromOutside(attribute: Maybe): boolean {
  return !!attribute && settingOf(attribute.text).test(attribute.tree.rootNode.text);
}

export function referenceOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'identifier':
      return named(node.text);
    case 'attribute':
      return isSetFromOutside(field(node, 'attribute'))
        ? null
        : memberOf(referenceOf(field(node, 'object')), field(node, 'attribute')?.text);
    case 'subscript':
      return field(node, 'subscript')?.type === 'slice'
        ? null
        : itemOf(referenceOf(field(node, 'value')));
    case 'parenthesized_expression':
      return referenceOf(node.firstNamedChild);
    case 'call':
      return resultOf(referenceOf(field(node, 'function')));
    case 'await':
      return awaited(referenceOf(node.firstNamedChild));
    default:
      return null;
  }
}

const LIST =
  /^(?:\w+\.)?(?:(?:list|List|set|Set|frozenset|Sequence|Iterable|Iterator|Collection)\[(.*)\]|[tT]uple\[(.*), \.\.\.\])$/;

export function typeWritten(text: string): CodeReference | null {
  const [, bare = ''] =
    /^(?:Optional\[(?=.*\]$)|None \| )?"?(.*?)"?(?: \| None)?$/.exec(text) ?? [];
  const type = text.startsWith('Optional[') ? bare.replace(/"?\]$/, '') : bare;
  const [, item, ofTuple] = LIST.exec(type) ?? [];
  if (item ?? ofTuple) return holding(typeWritten(item ?? ofTuple ?? ''));
  const [first, ...rest] = /^[\w.]+$/.test(type) ? type.split('.') : [];
  return first ? rest.reduce<CodeReference | null>(memberOf, named(first)) : null;
}

/** `Cart`, `"shop.Cart"`, `Optional[Cart]` and `Cart | None` all give `Cart`. */
export function typeOf(annotation: Maybe): CodeReference | null {
  return annotation ? typeWritten(unquoted(annotation)) : null;
}

/** As written, without the `@`. */
export function decoratorsOf(definition: Maybe): string[] {
  return children(definition?.parent, 'decorator').map(({ text }) => text.slice(1));
}
