import type { Node } from 'web-tree-sitter';
import { type Import, memberOf, moduleAt, named, type CodeReference } from '../../model.js';
import { wordsOf } from '../../../core/words.js';
import type { Readers } from '../language.js';
import { children, field, hasToken, importing, unquoted } from '../nodes.js';

/** Stands for a default export that is not a plain name. */
export const DEFAULT_EXPORT = 'export default';
const PASSED_ON = { reach: 'importers' } as const;

/** The names in `{ a, b as c }`, of a module or else of this file. */
function listed(list: Node, module: CodeReference | null, more?: Partial<Import>): Import[] {
  return children(list, 'import_specifier', 'export_specifier').flatMap((specifier) => {
    const name = unquoted(field(specifier, 'name') ?? specifier);
    const as = field(specifier, 'alias')?.text ?? name;
    return importing(specifier, module ? memberOf(module, name) : named(name), as, more);
  });
}

function imported(statement: Node): Import[] {
  const source = field(statement, 'source');
  if (!source || statement.hasError) return [];
  const module = moduleAt(unquoted(source));
  const names = children(children(statement, 'import_clause')[0]).flatMap((part) => {
    if (part.type === 'named_imports') return listed(part, module);
    if (part.type === 'identifier') return importing(part, memberOf(module, 'default'), part.text);
    return importing(part, module, part.firstNamedChild?.text ?? null);
  });
  return [...importing(source, module, null), ...names];
}

function exported(statement: Node): Import[] {
  if (hasToken(statement, 'default')) {
    const name = field(statement, 'declaration', 'name') ?? field(statement, 'value');
    const isNamed = name?.type.endsWith('identifier') === true;
    return importing(statement, named(isNamed ? name.text : DEFAULT_EXPORT), 'default', PASSED_ON);
  }
  const source = field(statement, 'source');
  const module = source && moduleAt(unquoted(source));
  const [list] = children(statement, 'export_clause');
  if (list)
    return [...(source ? importing(source, module, null) : []), ...listed(list, module, PASSED_ON)];
  const alias = children(statement, 'namespace_export')[0]?.firstNamedChild?.text;
  return importing(statement, module, alias ?? '*', PASSED_ON);
}

export const imports: Readers<Import> = { import_statement: imported, export_statement: exported };

/** Whether this `exports` or `module.exports` only gets names that the file spells out. */
function isSpeltOut(exports: Node): boolean {
  const { parent } = exports;
  if (parent?.type === 'member_expression') return true;
  const value = parent?.parent?.type === 'expression_statement' ? field(parent, 'right') : null;
  const isWritten = ({ type, firstNamedChild }: Node): boolean =>
    type !== 'spread_element' && firstNamedChild?.type !== 'computed_property_name';
  return value?.type === 'object' && children(value).length > 0 && children(value).every(isWritten);
}

/** CommonJS may export any of its words, or names that it computes. A file without exports may be a script. */
export function doubtful(root: Node): string[] | 'any' {
  const { text } = root;
  const exports = /\bexports\b/.test(text)
    ? root
        .descendantsOfType(['member_expression', 'identifier'])
        .filter((it) => it.endIndex - it.startIndex < 15 && /^(module\.)?exports$/.test(it.text))
    : [];
  // In a module, `declare module` adds to another one.
  const isAmbient = /^declare module\b/m.test(text) && !/^(import|export)\b/m.test(text);
  if (!exports.every(isSpeltOut) || isAmbient || /^export\s*=/m.test(text)) return 'any';
  if (exports.length > 0) return ['default', ...wordsOf(text)];
  // A declaration file exports what it does not mark too.
  return /^(export )?declare /m.test(text) ? wordsOf(text) : [];
}
