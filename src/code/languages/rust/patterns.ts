import type { Node } from 'web-tree-sitter';
import { type CodeReference, instanceOf, itemOf, memberOf } from '../../model.js';
import type { Binding } from '../language.js';
import { bind, bindAll, children, field, type Maybe } from '../nodes.js';
import { fieldAt, pathOf, UNWRAPPED } from './paths.js';

/** A capitalised name in a pattern is a variant or a constant. */
const VARIABLE = /^[a-z_]/;

function bindUnknown(pattern: Maybe): Binding[] {
  return bindAll(pattern, 'shorthand_field_identifier').filter(({ name }) => VARIABLE.test(name));
}

function bindUnnamedFields(pattern: Node, content: CodeReference | null): Binding[] {
  const type = field(pattern, 'type');
  const parts = pattern.children.slice(2, -1).filter((it) => !/^(,|\w+_comment)$/.test(it.type));
  if (/^(Some|Ok)$/.test(type?.text ?? '')) return bindPattern(parts[0], content);
  const isCounted = !parts.some(({ text }) => text === '..');
  return parts.flatMap((it, index) =>
    bindPattern(it, isCounted ? itemOf(pathOf(type), fieldAt(index)) : null),
  );
}

function bindNamedFields(pattern: Node): Binding[] {
  return children(pattern, 'field_pattern').flatMap((it) => {
    const [name, inner] = [field(it, 'name'), field(it, 'pattern')];
    const value = instanceOf(memberOf(pathOf(field(pattern, 'type')), name?.text));
    return inner ? bindPattern(inner, value) : bind(name, value);
  });
}

/** The variables of a pattern that is matched with `value`. `content` is what `Some` or `Ok` takes out of that. */
export function bindPattern(
  pattern: Maybe,
  value: CodeReference | null,
  content = itemOf(value, UNWRAPPED),
): Binding[] {
  switch (pattern?.type) {
    case 'identifier':
      return VARIABLE.test(pattern.text) ? bind(pattern, value) : [];
    case 'ref_pattern':
    case 'mut_pattern':
    case 'reference_pattern':
      return bindPattern(pattern.lastNamedChild, value, content);
    case 'tuple_struct_pattern':
      return bindUnnamedFields(pattern, content);
    case 'struct_pattern':
      return bindNamedFields(pattern);
    default:
      return bindUnknown(pattern);
  }
}
