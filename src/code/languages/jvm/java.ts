import type { Node } from 'web-tree-sitter';
import {
  type CodeReference,
  ENCLOSING,
  type Import,
  instanceOf,
  memberOf,
  named,
  resultOf,
} from '../../model.js';
import { classesRead, type Member, resultOfOwn, seenInClass } from '../classes/definitions.js';
import { type Language, nameOf, type Usage } from '../language.js';
import { bind, bindAll, children, closest, each, field, type Maybe, useMember } from '../nodes.js';
import { importAt, packages } from './packages.js';
import { whyUnseen } from './unseen.js';

const TYPES = ['class', 'interface', 'record', 'enum'].map((it) => `${it}_declaration`);

function typeOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'generic_type':
      return typeOf(node.firstNamedChild);
    case 'scoped_type_identifier':
      return memberOf(typeOf(node.firstNamedChild), node.lastNamedChild?.text);
    case 'type_identifier':
      return node.text === 'var' ? null : named(node.text);
    default:
      return null;
  }
}

/** What a variable of this type holds. `Cart carts[]` is an array. */
function valueOf(type: Maybe, ...variables: Node[]): CodeReference | null {
  return variables.some((it) => field(it, 'dimensions')) ? null : instanceOf(typeOf(type));
}

function typeParametersOf(node: Node): string[] {
  return children(field(node, 'type_parameters')).flatMap(
    (it) => children(it, 'type_identifier')[0]?.text ?? [],
  );
}

function typeAt(node: Node): Member {
  const body = field(node, 'body');
  const [members] = children(body, 'enum_body_declarations');
  return {
    kind: 'type',
    names: nameOf(node),
    body: node.type === 'enum_declaration' ? members : body,
    header: [...children(field(node, 'parameters')), ...children(body, 'enum_constant')],
    bases: children(node, 'superclass', 'super_interfaces', 'extends_interfaces')
      .flatMap((it) => children(children(it, 'type_list')[0] ?? it))
      .map(typeOf),
    typeParameters: typeParametersOf(node),
  };
}

function read(node: Node): Member | null {
  if (TYPES.includes(node.type)) return typeAt(node);
  const type = field(node, 'type');
  switch (node.type) {
    case 'annotation_type_declaration':
      return { kind: 'type', names: nameOf(node), bases: [null] };
    case 'method_declaration': {
      const typeParameters = typeParametersOf(node);
      const parameters = children(field(node, 'parameters'));
      const isFixed = parameters.every((it) => it.type === 'formal_parameter');
      const arity = isFixed ? parameters.length : undefined;
      return { kind: 'function', names: nameOf(node), value: typeOf(type), typeParameters, arity };
    }
    case 'field_declaration':
    case 'constant_declaration': {
      const variables = node.childrenForFieldName('declarator');
      return {
        kind: 'value',
        names: variables.flatMap(nameOf),
        value: valueOf(type, ...variables),
      };
    }
    case 'spread_parameter':
      return { kind: 'value', names: children(node, 'variable_declarator').flatMap(nameOf) };
    // A record's component is a field and a method.
    case 'formal_parameter':
      return { kind: 'function', names: nameOf(node), value: typeOf(type) };
    case 'enum_constant':
      return { kind: 'value', names: nameOf(node) };
    default:
      return null;
  }
}

function classAround(node: Node): Node | null {
  return closest(node, ['class_body', 'enum_body', 'interface_body'])?.parent ?? null;
}

function referenceOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'identifier':
      return named(node.text);
    case 'this': {
      const type = classAround(node);
      const name = type && TYPES.includes(type.type) ? field(type, 'name') : null;
      return name && instanceOf(named(name.text));
    }
    case 'field_access':
      return memberOf(referenceOf(field(node, 'object')), field(node, 'field')?.text);
    case 'method_invocation': {
      const [object, name] = [field(node, 'object'), field(node, 'name')?.text];
      const count = children(field(node, 'arguments')).length;
      return object
        ? resultOf(memberOf(referenceOf(object), name), count)
        : resultOfOwn(classAround(node), name, read, count);
    }
    case 'object_creation_expression':
      return children(node, 'class_body').length > 0
        ? null
        : instanceOf(typeOf(field(node, 'type')));
    case 'parenthesized_expression':
      return referenceOf(node.firstNamedChild);
    case 'cast_expression':
      return node.childrenForFieldName('type').length > 1 ? null : valueOf(field(node, 'type'));
    default:
      return null;
  }
}

const usage: Usage = {
  functions: ['method_declaration', 'constructor_declaration', 'lambda_expression', ...TYPES],
  uses: {
    ...each(['field_access', 'method_invocation'], (node) =>
      useMember(referenceOf(field(node, 'object')), field(node, 'field') ?? field(node, 'name')),
    ),
    scoped_type_identifier: (node) => useMember(typeOf(node.firstNamedChild), node.lastNamedChild),
    method_reference: (node) =>
      useMember(referenceOf(node.firstNamedChild), children(node).slice(1).at(-1)),
  },
  bindings: {
    ...each(['formal_parameter', 'enhanced_for_statement', 'resource'], (node) =>
      bind(field(node, 'name'), valueOf(field(node, 'type'), node)),
    ),
    variable_declarator(node) {
      const type = field(node.parent, 'type');
      return bind(
        field(node, 'name'),
        type?.text === 'var' ? referenceOf(field(node, 'value')) : valueOf(type, node),
      );
    },
    instanceof_expression: (node) => bind(field(node, 'name'), valueOf(field(node, 'right'))),
    ...each(['catch_formal_parameter', 'type_pattern', 'record_pattern_component'], (node) =>
      bind(children(node, 'identifier').at(-1), null),
    ),
    lambda_expression(node) {
      const parameters = field(node, 'parameters');
      return parameters?.type === 'formal_parameters' ? [] : bindAll(parameters);
    },
    type_parameter: (node) => bind(children(node, 'type_identifier')[0], null),
    ...each(TYPES, (node) => (node.parent?.parent ? bind(field(node, 'name'), null) : [])),
  },
};

function imported(node: Node): Import[] {
  const [path] = children(node, 'scoped_identifier', 'identifier');
  const isWildcard = node.type === 'package_declaration' || children(node, 'asterisk').length > 0;
  return importAt(node, path, isWildcard ? '*' : (field(path, 'name')?.text ?? null));
}

export const java: Language = {
  name: 'Java',
  grammars: { java: 'java' },
  credits: ['tree-sitter-java: Copyright (c) 2017 Ayman Nadeem'],
  ...classesRead(read),
  imports: each(['import_declaration', 'package_declaration'], imported),
  usage,
  wrappers: [[`class ${ENCLOSING} {`, '}']],
  resolve: packages.resolve,
  seenInClass,
  whyUnseen,
};
