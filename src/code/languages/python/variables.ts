import type { Node } from 'web-tree-sitter';
import { wordsOf } from '../../../core/words.js';
import {
  awaited,
  type CodeReference,
  ENCLOSING,
  FIXTURES,
  instanceOf,
  itemOf,
  memberOf,
  moduleAt,
  named,
  resultOf,
} from '../../model.js';
import type { Binding, Variables } from '../language.js';
import {
  bind,
  bindAll,
  children,
  closest,
  each,
  field,
  hasToken,
  type Maybe,
  within,
} from '../nodes.js';
import { typeOf } from './annotations.js';
import { decoratorsOf, isFixture, parameterName, referenceOf } from './references.js';

const FUNCTIONS = ['function_definition', 'lambda'];
const TEST_COMES_LAST = [
  ...['conditional_expression', 'generator_expression'],
  ...['list_comprehension', 'set_comprehension', 'dictionary_comprehension'],
];

/** The parameters that pytest must find a fixture for. */
export function fixturesOf(node: Node): Node[] {
  const owner = closest(node, ['class_definition', 'function_definition']);
  const decorators = [...decoratorsOf(node), ...decoratorsOf(owner)];
  // A base class may have fixtures of its own.
  if (field(owner, 'superclasses')) return [];
  const isTest =
    /^test/.test(field(node, 'name')?.text ?? '') && (!owner || /^class Test/.test(owner.text));
  if (!isTest && !decoratorsOf(node).some((it) => /^\w+\.fixture\b/.test(it))) return [];
  // Any other decorator, such as `patch` or `given`, may fill parameters.
  if (!decorators.every((it) => /^pytest(_asyncio)?\.(mark\.|fixture\b)/.test(it))) return [];
  const filled = new Set(['self', 'cls', ...decorators.flatMap(wordsOf)]);
  return children(field(node, 'parameters'), 'identifier', 'typed_parameter').filter(
    (it) => !filled.has(parameterName(it)) && !it.text.startsWith('*'),
  );
}

/** What the fixture of this name gives, unless the file has a namesake that only some tests get. */
function fixtureNamed(name: string, user: Node): CodeReference | null {
  const root = user.tree.rootNode;
  const [own, another] = root
    .descendantsOfType('function_definition')
    .filter((it) => field(it, 'name')?.text === name);
  const isShared = own?.parent?.parent?.id === root.id && isFixture(decoratorsOf(own));
  const isPlain = !own || (isShared && !another && own.id !== user.id);
  return isPlain ? resultOf(memberOf(moduleAt(FIXTURES), name)) : null;
}

function parametersOf(list: Node): Binding[] {
  const user = list.parent ?? list;
  const fixtures = fixturesOf(user).map(parameterName);
  return children(list).map((parameter) => {
    const name = parameterName(parameter);
    if (parameter.type === 'identifier' && fixtures.includes(name))
      return { name, value: fixtureNamed(name, user) };
    if (name !== 'self')
      return {
        name: name.replace(/^\*+/, ''),
        value: name.startsWith('*') ? null : instanceOf(typeOf(field(parameter, 'type'))),
      };
    const owner = field(closest(list, ['class_definition']), 'name');
    return { name, value: instanceOf(named(owner?.text ?? ENCLOSING)) };
  });
}

/** Where the value that a statement gives a name is sure to last: up to the next statement that may bind it again. */
function lastingOf(statement: Node, name: string): Binding['reach'] {
  const block = statement.parent;
  const rest = block?.text.slice(statement.endIndex - block.startIndex) ?? '';
  const next = rest.search(
    new RegExp(
      String.raw`(?<![\w.])${name}(,[\w, *]*)?[)\]]?(:.*)? *(=(?!=)|in\b)|\bas ${name}\b|\bnonlocal\b`,
    ),
  );
  const later = block?.firstNamedChildForIndex(statement.endIndex + next);
  const to = next < 0 ? block?.endIndex : later?.startIndex;
  return { from: statement.endIndex, to: to ?? 0 };
}

function assigned(node: Node): Binding[] {
  const [left, type, statement] = [field(node, 'left'), field(node, 'type'), node.parent];
  if (left?.type !== 'identifier') return /pattern/.test(left?.type ?? '') ? bindAll(left) : [];
  const name = left.text;
  const value = type ? instanceOf(typeOf(type)) : referenceOf(field(node, 'right'));
  const isLocal = value && statement?.type === 'expression_statement' && closest(node, FUNCTIONS);
  return [
    { name, value },
    ...(isLocal ? [{ name, value, reach: lastingOf(statement, name) }] : []),
  ];
}

/** The name after `as`. In a `with`, it gets what `__enter__` returns. */
function entered(target: Node): Binding[] {
  const [pattern, name] = [target.parent, target.firstNamedChild];
  if (pattern?.parent?.type !== 'with_item' || name?.type !== 'identifier') return bindAll(target);
  const isAsync = hasToken(closest(target, ['with_statement']) ?? target, 'async');
  const manager = instanceOf(referenceOf(pattern.firstNamedChild));
  const value = resultOf(memberOf(manager, isAsync ? '__aenter__' : '__enter__'));
  return bind(name, isAsync ? awaited(value) : value);
}

function itemIn(list: Maybe): CodeReference | null {
  return itemOf(referenceOf(list));
}

function looped(node: Node): Binding[] {
  const [left, right] = [field(node, 'left'), field(node, 'right')];
  if (left?.type === 'identifier') return bind(left, itemIn(right));
  const [index, item] = children(left);
  if (field(right, 'function')?.text !== 'enumerate' || item?.type !== 'identifier')
    return bindAll(left);
  return [...bindAll(index), ...bind(item, itemIn(field(right, 'arguments')?.firstNamedChild))];
}

/** After such a test, the variable has more than its type says. */
function narrowed(call: Node): Binding[] {
  if (!/^(isinstance|hasattr)$/.test(field(call, 'function')?.text ?? '')) return [];
  const { startIndex } = closest(call, TEST_COMES_LAST) ?? call;
  const [tested] = children(field(call, 'arguments'));
  return within(bindAll(tested), closest(call, FUNCTIONS) ?? call.tree.rootNode, startIndex);
}

export const variables: Variables = {
  functions: FUNCTIONS,
  bindings: {
    ...each(['parameters', 'lambda_parameters'], parametersOf),
    assignment: assigned,
    for_statement: looped,
    for_in_clause: (node) => within(looped(node), node.parent),
    as_pattern_target: entered,
    case_pattern: bindAll,
    named_expression: (node) => bind(field(node, 'name'), null),
    ...each(['function_definition', 'class_definition'], (node) =>
      closest(node, ['function_definition']) ? bind(field(node, 'name'), null) : [],
    ),
    call: narrowed,
  },
};
