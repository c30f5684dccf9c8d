import type { Node } from 'web-tree-sitter';
import { groupBy } from '../../../core/group.js';
import { type Definition, instanceOf, type Parameter, type Signature } from '../../model.js';
import { type Declaration, withMembers } from '../language.js';
import { bindAll, children, define, field, hasToken, type Maybe } from '../nodes.js';
import { decoratorsOf, referenceOf, typeOf } from './references.js';
import { contextManagerOf, isFixture, providedBy, returnedBy, returnsSelf } from './results.js';

/** Decorators that leave a signature and a class's members as they are written. */
const HARMLESS =
  /^(\w+\.)?(staticmethod|classmethod|abstractmethod|override|final|dataclass|runtime_checkable|lru_cache|cache|total_ordering|unique|mark)\b/;
/** These look into `__dict__`, take from it or restore it, and so add no member. */
const KEEPS_MEMBERS =
  /\b(in|del|return) \w+\.__dict__|__dict__(\.(get|pop|copy|items|keys|values)\b|\.update\(state\)| = state\b)/g;
const ANY_ARGUMENTS: Signature = { parameters: [], isVariadic: true, takesAnyKeyword: true };

export function parameterName(parameter: Node): string {
  const name =
    field(parameter, 'name') ??
    (parameter.type === 'typed_parameter' ? parameter.firstNamedChild : parameter);
  return name?.text ?? '';
}

function signatureOf(node: Node, hasReceiver: boolean): Signature {
  const all = children(field(node, 'parameters')).filter(({ text }) => text !== '/');
  const names = all.map(parameterName);
  const star = names.findIndex((name) => name.startsWith('*'));
  const parameters = all
    .map((it, index): Parameter => ({
      name: parameterName(it),
      isOptional: field(it, 'value') !== null,
      isKeywordOnly: star >= 0 && index > star,
    }))
    .filter(({ name }, index) => !name.startsWith('*') && !(hasReceiver && index === 0));
  return {
    parameters,
    hasReceiver,
    isVariadic: names.some((name) => /^\*\w/.test(name)),
    takesAnyKeyword: names.some((name) => name.startsWith('**')),
  };
}

function functionOf(node: Node, isMember: boolean): Definition[] {
  const decorators = decoratorsOf(node);
  const name = field(node, 'name');
  const returned = typeOf(field(node, 'return_type'));
  if (decorators.some((it) => /property$/.test(it)))
    return define(node, name, { kind: 'value', value: instanceOf(returned) });
  if (isFixture(decorators)) return define(node, name, { kind: 'function', ...providedBy(node) });
  if (/^(\w+\.)?(async)?contextmanager$/.test(decorators.join()))
    return define(node, name, {
      kind: 'function',
      value: contextManagerOf(node),
      isInferred: true,
    });
  if (!decorators.every((it) => HARMLESS.test(it))) return define(node, name, { kind: 'function' });
  const signature = signatureOf(node, isMember && !decorators.includes('staticmethod'));
  return define(node, name, {
    kind: 'function',
    signature,
    ...returnedBy(node, isMember),
    givesReceiver: isMember && returnsSelf(node),
    isAsync: hasToken(node, 'async'),
  });
}

/** What methods assign to `self`, typed if one parameter, annotation or constructor says so. */
function attributesOf(body: Maybe): Definition[] {
  const assignments = (body?.descendantsOfType('assignment') ?? []).flatMap((node) =>
    (field(node, 'left')?.descendantsOfType('attribute') ?? [])
      .filter((it) => /^(self|cls)$/.test(field(it, 'object')?.text ?? ''))
      .map((it) => ({ node, name: field(it, 'attribute')?.text ?? '' })),
  );
  return [...groupBy(assignments, ({ name }) => name)].flatMap(([name, [first, again]]) => {
    if (!first) return [];
    const method = first.node.parent?.parent?.parent;
    const source = children(field(method, 'parameters')).find(
      (it) => parameterName(it) === field(first.node, 'right')?.text,
    );
    const type = field(first.node, 'type') ?? (again ? null : field(source, 'type'));
    const right = field(first.node, 'right');
    const isAlone = !again && field(first.node, 'left')?.type === 'attribute';
    const made = isAlone && /^[A-Z]\w*$/.test(field(right, 'function')?.text ?? '') ? right : null;
    const value = type ? instanceOf(typeOf(type)) : referenceOf(made);
    return define(first.node, name, { kind: 'value', value });
  });
}

/** The constructor that a dataclass gets from its fields. */
function fieldsOf(body: Maybe): Signature {
  const parameters = children(body, 'expression_statement')
    .map(({ firstNamedChild }) => firstNamedChild)
    .filter((it) => field(it, 'type') !== null)
    .map((it) => ({
      name: field(it, 'left')?.text ?? '',
      isOptional: field(it, 'right') !== null || /ClassVar|KW_ONLY/.test(it?.text ?? ''),
    }));
  // A field with an alias is passed by that name.
  return /alias\w*\s*=/.test(body?.text ?? '') ? ANY_ARGUMENTS : { parameters, isVariadic: false };
}

function classOf(node: Node): Definition[] {
  const body = field(node, 'body');
  const decorators = decoratorsOf(node);
  const written = children(field(node, 'superclasses'));
  // A metaclass gives a class its members as a base does.
  const bases = written.map((it) =>
    referenceOf(/^metaclass=|^[\w.]+\[/.test(it.text) ? field(it, 'value') : it),
  );
  const declared = children(body).flatMap((statement) => definedBy(statement, true));
  const names = new Set(declared.map(({ name }) => name));
  const members = [...declared, ...attributesOf(body).filter(({ name }) => !names.has(name))];
  const isDynamic =
    /\b(def __new__|__getattr__|__getattribute__|__setattr__|__dict__)\b|\b(setattr|vars)\((self|cls)\b|extra\s*=\s*.allow/.test(
      body?.text.replace(KEEPS_MEMBERS, '') ?? '',
    );
  const isChanged = !decorators.every((it) => HARMLESS.test(it));
  if (isDynamic || isChanged) bases.push(null);
  const isMixin = /Mixin/.test(field(node, 'name')?.text ?? '');

  const isDataclass = written.length === 0 && decorators.some((it) => it.includes('dataclass'));
  const constructor =
    declared.find(({ name }) => name === '__init__')?.signature ??
    (isDataclass ? fieldsOf(body) : undefined);
  const signature = isChanged ? ANY_ARGUMENTS : (constructor ?? ANY_ARGUMENTS);
  return define(node, field(node, 'name'), {
    kind: 'type',
    shape: { members, bases, isMixin },
    signature,
  });
}

function assignedBy(node: Maybe, isMember: boolean): Definition[] {
  if (node?.type !== 'assignment') return [];
  const [left, right, type] = ['left', 'right', 'type'].map((name) => field(node, name));
  const value = type ? instanceOf(typeOf(type)) : isMember ? null : referenceOf(right);
  const own =
    left?.type === 'identifier'
      ? define(node, left, { kind: 'value', value })
      : bindAll(/pattern/.test(left?.type ?? '') ? left : null).flatMap(({ name }) =>
          define(node, name, { kind: 'value' }),
        );
  return [...own, ...assignedBy(right, isMember)];
}

function definedBy(node: Maybe, isMember: boolean): Definition[] {
  switch (node?.type) {
    case 'decorated_definition':
      return definedBy(node.lastNamedChild, isMember);
    case 'function_definition':
      return functionOf(node, isMember);
    case 'class_definition':
      return classOf(node);
    case 'type_alias_statement':
      return define(node, node.descendantsOfType('identifier')[0], { kind: 'type' });
    case 'expression_statement':
      return assignedBy(node.firstNamedChild, isMember);
    default: {
      const holdsStatements = /^(block|(if|try|with|for)_statement|\w+_clause)$/.test(
        node?.type ?? '',
      );
      return holdsStatements ? children(node).flatMap((it) => definedBy(it, isMember)) : [];
    }
  }
}

export function declaration(node: Node): Declaration | null {
  const inner = field(node, 'definition') ?? node;
  if (inner.type === 'class_definition') return withMembers(inner);
  const isVariable = node.type === 'expression_statement' && node.parent?.type === 'module';
  if (!isVariable && !/^(function|type_alias)_/.test(inner.type)) return null;
  // `__all__` is the module's list of exports.
  return { names: definitions(node).flatMap(({ name }) => (name === '__all__' ? [] : name)) };
}

export function definitions(statement: Node): Definition[] {
  return definedBy(statement, false);
}
