import type { Node } from 'web-tree-sitter';
import { holding, ITEM, memberOf, moduleAt, named, type CodeReference } from '../../model.js';
import { children, closest, field, type Maybe } from '../nodes.js';

/** Types whose methods and fields are also those of what they hold. */
const POINTERS = /^(Box|Arc|Rc)$/;

const LISTS = /^(Vec|VecDeque|HashSet|BTreeSet)$/;
const FALLIBLE = /(^|::)(Option|Result)$/;

/** Stands, as a member, for what an `Option` or a `Result` holds. */
export const UNWRAPPED = `${ITEM}?`;

/** Stands, as a member, for a field without a name. */
export function fieldAt(index: number | string): string {
  return `${ITEM}${index}`;
}

/** In `mod tests { … }`, `super` is the file itself, and `self` has no file. */
function moduleNamed(keyword: Node): CodeReference | null {
  const inline = closest(keyword, ['mod_item']);
  if (!inline || keyword.type === 'crate') return moduleAt(keyword.type);
  return keyword.type === 'super' && !closest(inline, ['mod_item']) ? moduleAt('self') : null;
}

function genericOf(node: Node): CodeReference | null {
  const type = field(node, 'type');
  const name = node.parent?.type === 'scoped_identifier' ? '' : (type?.text ?? '');
  const held = (): CodeReference | null => pathOf(children(field(node, 'type_arguments'))[0]);
  if (POINTERS.test(name)) return held();
  if (LISTS.test(name)) return holding(held());
  return FALLIBLE.test(name) ? holding(held(), UNWRAPPED) : pathOf(type);
}

/** A path or a type. */
export function pathOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'crate':
    case 'self':
    case 'super':
      return moduleNamed(node);
    case 'identifier':
    case 'type_identifier':
      return node.text === 'Self' ? selfAt(node) : named(node.text);
    case 'scoped_identifier':
    case 'scoped_type_identifier': {
      const name = field(node, 'name');
      return name?.type === 'super' ? null : memberOf(pathOf(field(node, 'path')), name?.text);
    }
    case 'reference_type':
      return pathOf(field(node, 'type'));
    case 'array_type':
      return holding(pathOf(field(node, 'element')));
    case 'generic_type':
      return genericOf(node);
    default:
      return null;
  }
}

export function selfAt(node: Node): CodeReference | null {
  const type = field(closest(node, ['impl_item', 'trait_item']), 'type');
  return type && !type.text.includes('Self') ? pathOf(type) : null;
}
