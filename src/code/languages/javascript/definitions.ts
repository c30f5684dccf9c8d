import type { Node } from 'web-tree-sitter';
import { type Definition, named } from '../../model.js';
import { withTypeParameters } from '../../substitution.js';
import { bindAll, children, define, field, hasToken, type Maybe } from '../nodes.js';
import { DEFAULT_EXPORT } from './imports.js';
import { functionOf, holderOf, membersIn } from './members.js';
import { basesOf, isTyped } from './references.js';
import { typeOf, typeParametersOf } from './types.js';

function classOf(node: Node): Definition[] {
  const body = field(node, 'body');
  const shape = membersIn(body, basesOf(node));
  const declared = new Set(shape.members.map(({ name }) => name));
  const assigned = new Set(
    Array.from(
      body?.text.matchAll(/\bthis\.([\w$]+)\s*(?:\?\?|\|\|)?=(?!=)/g) ?? [],
      ([, name = '']) => name,
    ),
  );
  for (const name of assigned)
    if (!declared.has(name)) shape.members.push(...define(node, name, { kind: 'value' }));
  if (
    !isTyped(node) &&
    /(assign|defineProperty|defineProperties)\(this\b|\bthis\[/.test(body?.text ?? '')
  )
    shape.bases.push(null);

  const [constructor, overload] = shape.members.filter(({ name }) => name === 'constructor');
  const signature = (overload ? undefined : constructor?.signature) ?? {
    parameters: [],
    isVariadic: overload !== undefined || shape.bases.length > 0,
  };
  return define(node, field(node, 'name'), { kind: 'type', shape, signature });
}

function variablesOf(declarator: Node): Definition[] {
  const name = field(declarator, 'name');
  if (name?.type === 'identifier') return holderOf(declarator, name);
  return bindAll(name, 'shorthand_property_identifier_pattern').flatMap((it) =>
    define(declarator, it.name, { kind: 'value' }),
  );
}

function definedBy(node: Maybe): Definition[] {
  const name = field(node, 'name');
  switch (node?.type) {
    case 'ambient_declaration':
    case 'expression_statement':
      return definedBy(node.firstNamedChild);
    case 'function_declaration':
    case 'generator_function_declaration':
    case 'function_signature':
      return functionOf(node, name);
    case 'class_declaration':
    case 'abstract_class_declaration':
      return classOf(node);
    case 'interface_declaration':
    case 'enum_declaration': {
      const bases =
        node.type === 'enum_declaration'
          ? [named('enum')]
          : children(children(node, 'extends_type_clause')[0]).map(typeOf);
      return define(node, name, { kind: 'type', shape: membersIn(field(node, 'body'), bases) });
    }
    case 'type_alias_declaration':
      return define(node, name, { kind: 'type', value: typeOf(field(node, 'value')) });
    case 'internal_module':
    case 'module':
      return define(node, name, { kind: 'value' });
    case 'lexical_declaration':
    case 'variable_declaration':
      return children(node, 'variable_declarator').flatMap(variablesOf);
    default:
      return [];
  }
}

export function definitions(statement: Node): Definition[] {
  const isExport = statement.type === 'export_statement';
  const node = isExport ? field(statement, 'declaration') : statement;
  const defined =
    isExport && field(statement, 'value') ? holderOf(statement, DEFAULT_EXPORT) : definedBy(node);
  const isPrivate = !isExport || hasToken(statement, 'default');
  const generics = defined[0]?.kind === 'type' ? typeParametersOf(node) : [];
  return withTypeParameters(defined, generics).map((it) => ({ ...it, isPrivate }));
}
