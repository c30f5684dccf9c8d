import type { Node } from 'web-tree-sitter';
import { groupBy } from '../../core/group.js';
import { wholeWord } from '../../core/words.js';
import type { CodeFiles } from '../files.js';
import type { Lookup, Module } from '../lookup.js';
import {
  awaited,
  type CodeReference,
  ENCLOSING,
  type Import,
  instanceOf,
  memberOf,
  moduleAt,
  named,
  resultOf,
  type Use,
} from '../model.js';
import { classesRead, type Member } from './classes.js';
import { type Language, nameOf, type Usage } from './language.js';
import {
  bind,
  children,
  closest,
  each,
  field,
  lineOf,
  type Maybe,
  useCall,
  useMember,
} from './nodes.js';

const TYPES = ['class', 'struct', 'record', 'interface', 'enum'].map((it) => `${it}_declaration`);
const NAMESPACES = ['namespace_declaration', 'file_scoped_namespace_declaration'];

/** `Find` in `Find<T>`. */
function plainName(node: Maybe): Maybe {
  return node?.type === 'generic_name' ? node.firstNamedChild : node;
}

function typeOf(node: Maybe): CodeReference | null {
  const name = plainName(node?.type === 'nullable_type' ? field(node, 'type') : node);
  return name?.type === 'identifier' ? named(name.text) : null;
}

function typeAt(node: Node): Member {
  const bases =
    node.type === 'enum_declaration' ? [] : children(children(node, 'base_list')[0]).map(typeOf);
  // A source generator may write another part.
  const isPartial = children(node, 'modifier').some(({ text }) => text === 'partial');
  const header = children(children(node, 'parameter_list')[0]);
  return {
    kind: 'type',
    names: nameOf(node),
    body: field(node, 'body'),
    header,
    bases: isPartial ? [null] : bases,
  };
}

function read(node: Node): Member | null {
  if (TYPES.includes(node.type)) return typeAt(node);
  switch (node.type) {
    case 'namespace_declaration':
      return { kind: 'type', names: nameOf(node), body: field(node, 'body'), isGroup: true };
    case 'preproc_if':
    case 'preproc_else':
    case 'preproc_elif':
      return { kind: 'value', names: ['#if'], header: children(node), isGroup: true };
    case 'delegate_declaration':
      return { kind: 'type', names: nameOf(node), bases: [null] };
    case 'method_declaration':
      return { kind: 'function', names: nameOf(node), value: typeOf(field(node, 'returns')) };
    case 'field_declaration':
    case 'event_field_declaration': {
      const [variables] = children(node, 'variable_declaration');
      const names = children(variables, 'variable_declarator').flatMap(nameOf);
      return { kind: 'value', names, value: instanceOf(typeOf(field(variables, 'type'))) };
    }
    case 'property_declaration':
    case 'event_declaration':
    case 'enum_member_declaration':
    case 'parameter':
      return { kind: 'value', names: nameOf(node), value: instanceOf(typeOf(field(node, 'type'))) };
    default:
      return null;
  }
}

function referenceOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'identifier':
      return named(node.text);
    case 'this':
      return instanceOf(named(field(closest(node, TYPES), 'name')?.text ?? ENCLOSING));
    case 'member_access_expression':
      return memberOf(referenceOf(field(node, 'expression')), plainName(field(node, 'name'))?.text);
    case 'invocation_expression':
      return resultOf(referenceOf(field(node, 'function')));
    case 'await_expression':
      return awaited(referenceOf(node.firstNamedChild));
    case 'object_creation_expression':
      return instanceOf(typeOf(field(node, 'type')));
    default:
      return null;
  }
}

function accessed(node: Node): Use[] {
  const call = node.parent?.type === 'invocation_expression' ? node.parent : null;
  if (call) return useCall(referenceOf(node), field(call, 'arguments'));
  return useMember(referenceOf(field(node, 'expression')), plainName(field(node, 'name')));
}

const usage: Usage = {
  functions: [
    'method_declaration',
    'constructor_declaration',
    'local_function_statement',
    'lambda_expression',
  ],
  uses: {
    member_access_expression: accessed,
    invocation_expression(node) {
      const callee = field(node, 'function');
      return callee?.type === 'identifier'
        ? useCall(named(callee.text), field(node, 'arguments'))
        : [];
    },
    object_creation_expression: (node) =>
      children(field(node, 'initializer'), 'assignment_expression')
        .map((it) => field(it, 'left'))
        .flatMap((key) =>
          key?.type === 'identifier' ? useMember(typeOf(field(node, 'type')), key, 'key') : [],
        ),
  },
  bindings: {
    ...each(
      [
        'parameter',
        'declaration_pattern',
        'declaration_expression',
        'catch_declaration',
        'foreach_statement',
        'property_declaration',
      ],
      (node) =>
        // `Color Color { get; }` lets the name mean the property or the type, and both have its members.
        bind(field(node, 'name') ?? field(node, 'left'), instanceOf(typeOf(field(node, 'type')))),
    ),
    variable_declarator(node) {
      const type = field(node.parent, 'type');
      return bind(
        field(node, 'name'),
        type?.type === 'implicit_type' ? referenceOf(children(node)[1]) : instanceOf(typeOf(type)),
      );
    },
    implicit_parameter: (node) => bind(node, null),
  },
};

function seeing(node: Node, namespaces: string[]): Import[] {
  return namespaces.map((it) => ({
    line: lineOf(node),
    reference: moduleAt(it),
    as: '*',
    reach: 'file',
  }));
}

/** Code in `A.B` also sees what `A` declares. */
function inNamespace(node: Node): Import[] {
  const parts = field(node, 'name')?.text.split('.') ?? [];
  return seeing(
    node,
    parts.map((_, index) => parts.slice(0, parts.length - index).join('.')),
  );
}

function using(node: Node): Import[] {
  const alias = field(node, 'name')?.text;
  if (alias) return [{ line: lineOf(node), reference: named(''), as: alias, reach: 'file' }];
  return seeing(
    node,
    children(node).map(({ text }) => text),
  );
}

async function filesByNamespace(files: CodeFiles): Promise<Map<string, { path: string }[]>> {
  const declared = [...((await files.all('the members of C# types')) ?? [])]
    .filter(([path]) => path.endsWith('.cs'))
    .map(([path, text]) => ({ path, namespace: /^\s*namespace ([\w.]+)/m.exec(text)?.[1] ?? '' }));
  return groupBy(declared, ({ namespace }) => namespace);
}

/** A library may add to any namespace. */
async function resolve(
  specifier: string,
  _: string | null,
  files: CodeFiles,
): Promise<Lookup<Module>> {
  const sources = (await files.derived(filesByNamespace)).get(specifier) ?? [];
  return { found: { specifier, files: sources.map(({ path }) => path), mayHaveMoreNames: true } };
}

export const csharp: Language = {
  name: 'C#',
  grammars: { cs: 'c-sharp' },
  credits: [
    'tree-sitter-c-sharp: Copyright (c) 2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi',
  ],
  ...classesRead(read),
  imports: { using_directive: using, ...each(NAMESPACES, inNamespace) },
  usage,
  wrappers: [
    [`class ${ENCLOSING} {`, '}'],
    [`class ${ENCLOSING} { async void ${ENCLOSING}() {`, '}}'],
  ],
  resolve,
  implicit:
    /^(Equals|GetHashCode|GetType|ToString|Deconstruct|CompareTo|HasFlag|HasValue|Value|GetValueOrDefault|Should\w*|Received\w*|DidNotReceive\w*|Returns\w*)$/,
  // An extension method of the repository, or one of a library that it calls.
  addedElsewhere: (name, { isCall }) => (isCall ? wholeWord(name) : null),
};
