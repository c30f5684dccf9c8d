import type { Node } from 'web-tree-sitter';
import { wordsOf } from '../../../core/words.js';
import { type CodeReference, type Import, memberOf, moduleAt, rootOf } from '../../model.js';
import type { Readers } from '../language.js';
import { children, field, lineOf, type Maybe } from '../nodes.js';
import { pathOf } from './paths.js';

/** Code from another file, a path that is not followed, or a macro that declares modules or makes up names. */
const HIDES_NAMES =
  /^\s*([\w:]*include(?!_(str|bytes|image|dir)!)\w*!|(pub )?use .*super::super[^;]*\*)|^(\w+::)*(\w*(mod|use|export|paste)\w*|dir)!/m;

const UNREAD = /^(macro_\w+|expression_statement|foreign_mod_item|extern_crate_declaration)$/;

/** `path` below `prefix`. A path that starts with a plain name starts at a crate or a module. */
function joined(
  prefix: CodeReference | undefined,
  path: CodeReference | null,
): CodeReference | null {
  if (path?.kind === 'name')
    return prefix
      ? memberOf(prefix, path.name)
      : /^[A-Z]/.test(path.name)
        ? path
        : moduleAt(path.name);
  if (path?.kind === 'member') return memberOf(joined(prefix, path.of), path.name);
  return prefix && path && rootOf(path).kind === 'module' ? null : path;
}

export function entries(node: Maybe, prefix?: CodeReference): Omit<Import, 'reach'>[] {
  if (!node) return [];
  const entry = (path: Maybe, as: string | undefined): Omit<Import, 'reach'>[] => {
    const reference =
      !path || (prefix && path.type === 'self') ? prefix : joined(prefix, pathOf(path));
    return reference && as ? [{ line: lineOf(node), reference, as }] : [];
  };
  switch (node.type) {
    case 'use_list':
      return children(node).flatMap((it) => entries(it, prefix));
    case 'scoped_use_list': {
      const below = joined(prefix, pathOf(field(node, 'path')));
      return below ? entries(field(node, 'list'), below) : [];
    }
    case 'use_wildcard':
      return entry(node.firstNamedChild, '*');
    case 'use_as_clause':
      return entry(field(node, 'path'), field(node, 'alias')?.text);
    case 'self':
      return entry(node, prefix?.kind === 'member' ? prefix.name : undefined);
    default:
      return entry(node, (field(node, 'name') ?? node).text);
  }
}

export const imports: Readers<Import> = {
  // A module's children may import what it only uses.
  use_declaration: (node) =>
    entries(field(node, 'argument')).map((entry) => ({
      ...entry,
      reach: node.parent?.type === 'source_file' ? 'both' : 'file',
      isPrivate: !node.text.startsWith('pub'),
    })),
};

export function doubtful(root: Node): string[] | 'any' {
  if (HIDES_NAMES.test(root.text)) return 'any';
  return children(root)
    .filter(
      ({ type, text }) =>
        UNREAD.test(type) || (type === 'use_declaration' && text.includes('super::super')),
    )
    .flatMap(({ text }) => wordsOf(text));
}
