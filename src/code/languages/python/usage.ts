import type { Node } from 'web-tree-sitter';
import {
  awaited,
  ENCLOSING,
  FIXTURES,
  instanceOf,
  itemOf,
  memberOf,
  moduleAt,
  named,
  type CodeReference,
  resultOf,
  textOfReference,
  type Use,
} from '../../model.js';
import { wordsOf } from '../../../core/words.js';
import type { Binding, Usage } from '../language.js';
import {
  bind,
  bindAll,
  children,
  closest,
  each,
  field,
  hasToken,
  lineOf,
  type Maybe,
  unquoted,
  useCall,
  useMember,
  within,
} from '../nodes.js';
import { parameterName } from './definitions.js';
import { decoratorsOf, isSetFromOutside, referenceOf, typeOf } from './references.js';
import { isFixture, providedBy } from './results.js';

const FUNCTIONS = ['function_definition', 'lambda'];
const TEST_COMES_LAST = [
  ...['conditional_expression', 'generator_expression'],
  ...['list_comprehension', 'set_comprehension', 'dictionary_comprehension'],
];

/** The attribute that `patch("shop.cli.run")` replaces. */
function patchedBy(call: Node, [target]: Node[]): Use[] {
  const isPatch = /^(\w+\.)*patch$|^monkeypatch\.setattr$/.test(
    field(call, 'function')?.text ?? '',
  );
  if (!isPatch || target?.type !== 'string' || /\bcreate=True|raising=False/.test(call.text))
    return [];
  const [top = '', ...rest] = unquoted(target).split('.');
  if (rest.length === 0 || ![top, ...rest].every((part) => /^\w+$/.test(part))) return [];
  // `patch` creates a built-in in the module that it is given.
  if (/^(open|print|input)$/.test(rest.at(-1) ?? '')) return [];
  const reference = rest.reduce<CodeReference | null>(memberOf, moduleAt(top));
  return reference ? [{ line: lineOf(target), reference, role: 'member' }] : [];
}

function called(node: Node): Use[] {
  const list = field(node, 'arguments');
  if (list?.type !== 'argument_list') return [];
  const given = children(list);
  const keywords = given.flatMap((it) =>
    it.type === 'keyword_argument' ? (field(it, 'name')?.text ?? []) : [],
  );
  const isSpread = given.some(({ type }) => /splat$|^ellipsis$/.test(type));
  // A test may make a wrong call on purpose.
  if (
    /\b(TypeError|AttributeError)\b/.test(
      closest(node, ['with_statement'])?.firstNamedChild?.text ?? '',
    )
  )
    return [];
  const count = isSpread ? null : given.length - keywords.length;
  return [
    ...useCall(referenceOf(field(node, 'function')), list, { count, keywords }),
    ...patchedBy(node, given),
  ];
}

/** The parameters that pytest must find a fixture for. */
function fixturesOf(node: Node): Use[] {
  const owner = closest(node, ['class_definition', 'function_definition']);
  const decorators = [...decoratorsOf(node), ...decoratorsOf(owner)];
  const isTest =
    /^test/.test(field(node, 'name')?.text ?? '') && (!owner || /^class Test/.test(owner.text));
  if (!isTest && !decoratorsOf(node).some((it) => /^\w+\.fixture\b/.test(it))) return [];
  // Any other decorator, such as `patch` or `given`, may fill parameters.
  if (!decorators.every((it) => /^pytest(_asyncio)?\.(mark\.|fixture\b)/.test(it))) return [];
  const filled = new Set(['self', 'cls', ...decorators.flatMap(wordsOf)]);
  return children(field(node, 'parameters'), 'identifier', 'typed_parameter')
    .map((it) => ({ line: lineOf(it), name: parameterName(it) }))
    .filter(({ name }) => !filled.has(name) && !name.startsWith('*'))
    .map(({ line, name }) => ({ line, reference: named(name), role: 'fixture' }));
}

/** What the fixture of this name gives: the code's own, or else the repository's. */
function fixtureNamed(name: string, root: Node): CodeReference | null {
  const [own, another] = root
    .descendantsOfType('function_definition')
    .filter((it) => field(it, 'name')?.text === name);
  if (!own) return resultOf(memberOf(moduleAt(FIXTURES), name));
  const isShared = own.parent?.parent?.id === root.id && isFixture(decoratorsOf(own));
  return isShared && !another ? instanceOf(providedBy(own).value ?? null) : null;
}

function parametersOf(list: Node): Binding[] {
  const fixtures = list.parent
    ? fixturesOf(list.parent).map((it) => textOfReference(it.reference))
    : [];
  return children(list).map((parameter) => {
    const name = parameterName(parameter);
    if (parameter.type === 'identifier' && fixtures.includes(name))
      return { name, value: fixtureNamed(name, list.tree.rootNode) };
    if (name !== 'self')
      return {
        name: name.replace(/^\*+/, ''),
        value: name.startsWith('*') ? null : instanceOf(typeOf(field(parameter, 'type'))),
      };
    const owner = field(closest(list, ['class_definition']), 'name');
    return { name, value: instanceOf(named(owner?.text ?? ENCLOSING)) };
  });
}

function assigned(node: Node): Binding[] {
  const left = field(node, 'left');
  if (left?.type !== 'identifier') return /pattern/.test(left?.type ?? '') ? bindAll(left) : [];
  const type = field(node, 'type');
  return bind(left, type ? instanceOf(typeOf(type)) : referenceOf(field(node, 'right')));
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

/** `sorted(carts)` has the items of `carts`. */
function itemIn(list: Maybe): CodeReference | null {
  const isRearranged = /^(sorted|reversed|list)$/.test(field(list, 'function')?.text ?? '');
  return isRearranged
    ? itemIn(field(list, 'arguments')?.firstNamedChild)
    : itemOf(referenceOf(list));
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

export const usage: Usage = {
  functions: FUNCTIONS,
  uses: {
    attribute(node) {
      // Assigning to an attribute creates it.
      const isAssigned =
        node.parent?.type === 'assignment' && field(node.parent, 'left')?.id === node.id;
      return isAssigned || isSetFromOutside(field(node, 'attribute'))
        ? []
        : useMember(referenceOf(field(node, 'object')), field(node, 'attribute'));
    },
    call: called,
    function_definition: fixturesOf,
  },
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
