import type { Node } from 'web-tree-sitter';
import type { Definition } from '../../model.js';
import { bindAll, children, define, field, hasToken, type Maybe } from '../nodes.js';
import { referenceOf } from './references.js';
import { functionOf, holderOf, shapeOf, typeOf } from './types.js';

function classOf(node: Node): Definition[] {
  const body = field(node, 'body');
  const [heritage] = children(node, 'class_heritage');
  // JavaScript's grammar has no clause around the base.
  const [base] = children(heritage)
    .filter(({ type }) => type !== 'implements_clause')
    .map((it) => field(it, 'value') ?? it);
  const shape = shapeOf(body, base ? [referenceOf(base)] : []);
  const declared = new Set(shape.members.map(({ name }) => name));
  const assigned = new Set(
    Array.from(
      body?.text.matchAll(/\bthis\.([\w$]+)\s*(?:\?\?|\|\|)?=(?!=)/g) ?? [],
      ([, name = '']) => name,
    ),
  );
  for (const name of assigned)
    if (!declared.has(name)) shape.members.push(...define(node, name, { kind: 'value' }));
  // TypeScript, whose grammar has this node, knows only the members that are declared.
  const isTyped = field(node, 'name')?.type === 'type_identifier';
  if (
    !isTyped &&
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
      const bases = children(children(node, 'extends_type_clause')[0]).map(typeOf);
      return define(node, name, { kind: 'type', shape: shapeOf(field(node, 'body'), bases) });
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
  const defined = definedBy(isExport ? field(statement, 'declaration') : statement);
  const isPrivate = !isExport || hasToken(statement, 'default');
  return defined.map((definition) => ({ ...definition, isPrivate }));
}
