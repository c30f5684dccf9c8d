import type { Node } from 'web-tree-sitter';
import { type Import, memberOf, moduleAt, type CodeReference } from '../../model.js';
import type { Readers } from '../language.js';
import { children, closest, field, importing } from '../nodes.js';

function isForTypes(node: Node): boolean {
  const test = closest(node, ['if_statement']);
  const end = field(test, 'consequence')?.endIndex ?? 0;
  return (
    /^(\w+\.)?TYPE_CHECKING$/.test(field(test, 'condition')?.text ?? '') && node.startIndex < end
  );
}

function entry(node: Node, reference: CodeReference | null, as: string | null): Import[] {
  const holder = closest(node, ['function_definition', 'try_statement', 'with_statement']);
  // An import that is tried may be meant to fail, so it only gives a name.
  const isTried = holder !== null && /\b(ImportError|ModuleNotFoundError)\b/.test(holder.text);
  const reach = closest(node, ['function_definition']) ? 'file' : 'both';
  return importing(node, reference, as, {
    reach,
    isOptional: isTried,
    isForTypes: isForTypes(node),
  });
}

function plain(statement: Node): Import[] {
  return statement.childrenForFieldName('name').flatMap((it) => {
    const specifier = (field(it, 'name') ?? it).text;
    const alias = field(it, 'alias')?.text;
    if (alias) return entry(it, moduleAt(specifier), alias);
    const [top = specifier] = specifier.split('.');
    return [...entry(it, moduleAt(specifier), null), ...entry(it, moduleAt(top), top)];
  });
}

function from(statement: Node): Import[] {
  const module = moduleAt(field(statement, 'module_name')?.text ?? '');
  if (children(statement, 'wildcard_import').length > 0) return entry(statement, module, '*');
  return statement.childrenForFieldName('name').flatMap((it) => {
    const name = (field(it, 'name') ?? it).text;
    return entry(it, memberOf(module, name), field(it, 'alias')?.text ?? name);
  });
}

export const imports: Readers<Import> = { import_statement: plain, import_from_statement: from };
