import type { Node } from 'web-tree-sitter';
import { folderOf } from '../../core/paths.js';
import type { CodeFiles } from '../files.js';
import type { Lookup, Module } from '../lookup.js';
import {
  type CodeReference,
  ENCLOSING,
  type Import,
  instanceOf,
  memberOf,
  moduleAt,
  named,
  resultOf,
} from '../model.js';
import { classesRead, type Member } from './classes.js';
import { type Language, nameOf, type Usage } from './language.js';
import {
  bind,
  bindAll,
  children,
  closest,
  each,
  field,
  lineOf,
  type Maybe,
  useMember,
} from './nodes.js';

const TYPES = [
  'class_declaration',
  'interface_declaration',
  'record_declaration',
  'enum_declaration',
];

function typeOf(node: Maybe): CodeReference | null {
  if (node?.type === 'generic_type') return typeOf(node.firstNamedChild);
  return node?.type === 'type_identifier' && node.text !== 'var' ? named(node.text) : null;
}

function typeAt(node: Node): Member {
  const body = field(node, 'body');
  const [members] = children(body, 'enum_body_declarations');
  const bases = children(node, 'superclass', 'super_interfaces', 'extends_interfaces')
    .flatMap((it) => children(children(it, 'type_list')[0] ?? it))
    .map(typeOf);
  // Lombok's annotations write members.
  const isGenerated = /\blombok\./.test(node.tree.rootNode.text);
  return {
    kind: 'type',
    names: nameOf(node),
    body: node.type === 'enum_declaration' ? members : body,
    header: [...children(field(node, 'parameters')), ...children(body, 'enum_constant')],
    bases: isGenerated ? [null] : bases,
  };
}

function read(node: Node): Member | null {
  if (TYPES.includes(node.type)) return typeAt(node);
  const type = typeOf(field(node, 'type'));
  switch (node.type) {
    case 'annotation_type_declaration':
      return { kind: 'type', names: nameOf(node), bases: [null] };
    case 'method_declaration':
      return { kind: 'function', names: nameOf(node), value: type };
    case 'field_declaration':
    case 'constant_declaration':
      return {
        kind: 'value',
        names: node.childrenForFieldName('declarator').flatMap(nameOf),
        value: instanceOf(type),
      };
    case 'formal_parameter':
    case 'enum_constant':
      return { kind: 'value', names: nameOf(node) };
    default:
      return null;
  }
}

function referenceOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'identifier':
      return named(node.text);
    case 'this': {
      const name = field(closest(node, ['class_body'])?.parent, 'name');
      return name && instanceOf(named(name.text));
    }
    case 'field_access':
      return memberOf(referenceOf(field(node, 'object')), field(node, 'field')?.text);
    case 'method_invocation':
      return resultOf(memberOf(referenceOf(field(node, 'object')), field(node, 'name')?.text));
    case 'object_creation_expression':
      return children(node, 'class_body').length > 0
        ? null
        : instanceOf(typeOf(field(node, 'type')));
    default:
      return null;
  }
}

const usage: Usage = {
  functions: ['method_declaration', 'constructor_declaration', 'lambda_expression'],
  uses: each(['field_access', 'method_invocation'], (node) =>
    useMember(referenceOf(field(node, 'object')), field(node, 'field') ?? field(node, 'name')),
  ),
  bindings: {
    ...each(['formal_parameter', 'enhanced_for_statement', 'resource'], (node) =>
      bind(field(node, 'name'), instanceOf(typeOf(field(node, 'type')))),
    ),
    variable_declarator(node) {
      const type = field(node.parent, 'type');
      return bind(
        field(node, 'name'),
        type?.text === 'var' ? referenceOf(field(node, 'value')) : instanceOf(typeOf(type)),
      );
    },
    lambda_expression: (node) => bindAll(field(node, 'parameters')),
  },
};

function imported(node: Node): Import[] {
  const [path] = children(node, 'scoped_identifier', 'identifier');
  const name = field(path, 'name')?.text;
  const isPackage = node.type === 'package_declaration' || children(node, 'asterisk').length > 0;
  const reference = isPackage
    ? moduleAt(path?.text ?? '')
    : memberOf(moduleAt(field(path, 'scope')?.text ?? ''), name);
  return reference
    ? [{ line: lineOf(node), reference, as: isPackage ? '*' : (name ?? null), reach: 'file' }]
    : [];
}

function javaFiles(files: CodeFiles): readonly string[] {
  return files.paths().filter((path) => path.endsWith('.java'));
}

/** A package may also have classes that are generated, or that lie in a library. */
function resolve(specifier: string, _: string | null, files: CodeFiles): Promise<Lookup<Module>> {
  const folder = `/${specifier.replaceAll('.', '/')}/`;
  const sources = files.derived(javaFiles).filter((path) => `/${folderOf(path)}`.endsWith(folder));
  return Promise.resolve({ found: { specifier, files: sources, mayHaveMoreNames: true } });
}

export const java: Language = {
  name: 'Java',
  grammars: { java: 'java' },
  credits: ['tree-sitter-java: Copyright (c) 2017 Ayman Nadeem'],
  ...classesRead(read),
  imports: each(['import_declaration', 'package_declaration'], imported),
  usage,
  wrappers: [[`class ${ENCLOSING} {`, '}']],
  resolve,
  implicit:
    /^(class|this|super|equals|hashCode|toString|getClass|clone|wait|notify\w*|values|valueOf|name|ordinal|compareTo)$/,
};
