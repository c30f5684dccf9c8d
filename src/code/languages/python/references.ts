import { awaited, memberOf, named, type CodeReference, resultOf } from '../../model.js';
import { children, field, type Maybe, unquoted } from '../nodes.js';

export function referenceOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'identifier':
      return named(node.text);
    case 'attribute':
      return memberOf(referenceOf(field(node, 'object')), field(node, 'attribute')?.text);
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

/** `Cart`, `"shop.Cart"`, `Optional[Cart]` and `Cart | None` all give `Cart`. */
export function typeOf(annotation: Maybe): CodeReference | null {
  const text = annotation ? unquoted(annotation) : '';
  const [, name] = /^(?:Optional\[|None \| )?"?([\w.]+)"?(?:\]| \| None)?$/.exec(text) ?? [];
  const [first, ...rest] = name?.split('.') ?? [];
  return first ? rest.reduce<CodeReference | null>(memberOf, named(first)) : null;
}

/** As written, without the `@`. */
export function decoratorsOf(definition: Maybe): string[] {
  return children(definition?.parent, 'decorator').map(({ text }) => text.slice(1));
}
