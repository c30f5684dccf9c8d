import type { Node } from 'web-tree-sitter';
import { wordsOf } from '../../../core/words.js';
import { CALL, type Definition, instanceOf, type Parameter, type Signature } from '../../model.js';
import { withTypeParameters } from '../../substitution.js';
import { type Declaration, withMembers } from '../language.js';
import { bindAll, children, define, field, hasToken, type Maybe } from '../nodes.js';
import { typeOf } from './annotations.js';
import { attributesOf } from './attributes.js';
import { decoratorsOf, isFixture, parameterName, referenceOf } from './references.js';
import { contextManagerOf, providedBy, returnedBy, returnsSelf } from './results.js';

/** Decorators that leave a signature and a class's members as they are written. */
const HARMLESS =
  /^(\w+\.)?(staticmethod|classmethod|abstractmethod|override|final|dataclass|runtime_checkable|lru_cache|cache|total_ordering|unique|mark)\b|^attrs?\.(s|define|frozen)\b/;
/** These look into `__dict__`, take from it or restore it, and so add no member. */
const KEEPS_MEMBERS =
  /\b(in|del|return) \w+\.__dict__|__dict__(\.(get|pop|copy|items|keys|values)\b|\.update\(state\)| = state\b)/g;
const ADDS_MEMBERS =
  /\b(__get(attr|attribute)?__|__dict__|__table__ =|autoload(_with)?\b|vars\((self|cls)\b)|setattr(__)?\(\s*(self|cls),\s*[^\s"']|extra\s*=\s*.allow/;
const ANY_ARGUMENTS: Signature = { parameters: [], isVariadic: true, takesAnyKeyword: true };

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
  // The property itself says what it is.
  if (decorators.some((it) => /^\w+\.(setter|deleter)$/.test(it))) return [];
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

/** As in `class Page[T]` and `class Page(Generic[T])`. */
function typeParametersOf(node: Node): string[] {
  const listed = children(field(node, 'type_parameters')).map(({ text }) => wordsOf(text)[0] ?? '');
  const bases = field(node, 'superclasses')?.text ?? '';
  return [...listed, ...wordsOf(/\b(?:Generic|Protocol)\[([^\]]*)\]/.exec(bases)?.[1] ?? '')];
}

function classOf(node: Node): Definition[] {
  const body = field(node, 'body');
  const decorators = decoratorsOf(node);
  const written = children(field(node, 'superclasses')).filter(({ text }) => text !== 'table=True');
  // A metaclass gives a class its members as a base does.
  const bases = written.map((it) =>
    it.text.startsWith('metaclass=') ? referenceOf(field(it, 'value')) : typeOf(it),
  );
  const declared = children(body).flatMap((statement) => definedBy(statement, true));
  const names = new Set(declared.map(({ name }) => name));
  const members = [
    ...declared,
    ...declared.filter(({ name }) => name === '__call__').map((it) => ({ ...it, name: CALL })),
    ...attributesOf(body).filter(({ name }) => !names.has(name)),
  ];
  const text = body?.text.replace(KEEPS_MEMBERS, '') ?? '';
  const makesAnother = names.has('__new__') && !text.includes('.__new__(cls');
  const isDynamic = makesAnother || ADDS_MEMBERS.test(text);
  const isChanged = !decorators.every((it) => HARMLESS.test(it));
  if (isDynamic || isChanged) bases.push(null);
  const isMixin = /Mixin/.test(field(node, 'name')?.text ?? '');

  const isDataclass = written.length === 0 && decorators.some((it) => it.includes('dataclass'));
  const constructor =
    declared.find(({ name }) => name === '__init__')?.signature ??
    (isDataclass ? fieldsOf(body) : undefined);
  const signature =
    isChanged || names.has('__new__') ? ANY_ARGUMENTS : (constructor ?? ANY_ARGUMENTS);
  const shape = { members, bases, isMixin };
  const type = define(node, field(node, 'name'), { kind: 'type', shape, signature });
  return withTypeParameters(type, typeParametersOf(node));
}

function assignedBy(node: Maybe, isMember: boolean): Definition[] {
  if (node?.type !== 'assignment') return [];
  const [left, right, type] = ['left', 'right', 'type'].map((name) => field(node, name));
  // SQLAlchemy's older way to make a base class.
  if (right?.text === 'declarative_base()') {
    const shape = { members: [], bases: [referenceOf(field(right, 'function'))] };
    return define(node, left, { kind: 'type', shape });
  }
  const isTyped = type && !/\b(TypeAlias|Final)$/.test(type.text);
  const value = isTyped ? instanceOf(typeOf(type)) : isMember ? null : referenceOf(right);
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
