import type { Node } from 'web-tree-sitter';
import {
  awaited,
  instanceOf,
  itemOf,
  memberOf,
  type CodeReference,
  resultOf,
  type Use,
} from '../../model.js';
import type { Binding, Usage } from '../language.js';
import {
  bind,
  bindAll,
  children,
  closest,
  each,
  field,
  type Maybe,
  methodOf,
  useCall,
  useMember,
  within,
} from '../nodes.js';
import { pathOf, selfAt, UNWRAPPED } from './paths.js';

const SHORTHAND = 'shorthand_field_identifier';

/** These give what they are called on, as far as what it holds goes. */
const KEEPS_CONTENT =
  /^(map_err|(with_)?context|ok(_or(_else)?)?|as_(ref|mut)|clone|cloned|iter(_mut)?|into_iter|filter|rev)$/;
const UNWRAPS = /^(unwrap|expect|unwrap_or_default)$/;
/** An iterator's methods whose closure gets each item. */
const TAKES_ITEMS = /^(map|filter|filter_map|flat_map|find|any|all|for_each|position)$/;
/** A web framework's extractors, as in `State(state): State<App>`. */
const EXTRACTOR = /^(State|Json|Query|Form|Path|Extension)$/;
/** The standard macros whose arguments are expressions. */
const PLAIN_MACRO =
  /(?<![\w:$])((debug_)?assert(_eq|_ne)?|e?print(ln)?|write(ln)?|format|panic|vec)!(?=[([])/g;

/** The grammar reads a macro's arguments as mere tokens. Without its name, they are a tuple or an array. */
export function withoutMacros(text: string): string {
  return text.replace(PLAIN_MACRO, (name) => ' '.repeat(name.length));
}

function contentOf(node: Maybe, as?: string): CodeReference | null {
  const { name, receiver } = methodOf(node);
  return receiver && KEEPS_CONTENT.test(name)
    ? contentOf(receiver, as)
    : itemOf(referenceOf(node), as);
}

function referenceOf(node: Maybe): CodeReference | null {
  switch (node?.type) {
    case 'self':
      return instanceOf(selfAt(node));
    case 'identifier':
    case 'scoped_identifier':
      return pathOf(node);
    case 'field_expression': {
      const name = field(node, 'field');
      return name?.type === 'field_identifier'
        ? memberOf(instanceOf(referenceOf(field(node, 'value'))), name.text)
        : null;
    }
    case 'reference_expression':
      return referenceOf(field(node, 'value'));
    case 'struct_expression':
      return instanceOf(pathOf(field(node, 'name')));
    case 'call_expression': {
      const { name, receiver } = methodOf(node);
      return receiver && UNWRAPS.test(name)
        ? contentOf(receiver, UNWRAPPED)
        : resultOf(referenceOf(field(node, 'function')));
    }
    case 'try_expression':
      return contentOf(node.firstNamedChild, UNWRAPPED);
    case 'index_expression':
      return node.lastNamedChild?.type === 'integer_literal'
        ? contentOf(node.firstNamedChild)
        : null;
    case 'await_expression':
      return awaited(referenceOf(node.firstNamedChild));
    default:
      return null;
  }
}

function isCallee(node: Node): boolean {
  return ['call_expression', 'generic_function'].includes(node.parent?.type ?? '');
}

/** A method that is called is a use of its own, since traits can add those. */
function accessed(node: Node): Use[] {
  const isInPath = /^(scoped_|use_)/.test(node.parent?.type ?? '');
  const name = field(node, 'field') ?? field(node, 'name');
  if (isCallee(node) || isInPath || name?.type === 'integer_literal') return [];
  const value = instanceOf(referenceOf(field(node, 'value')));
  return useMember(value ?? pathOf(field(node, 'path')), name);
}

function keysOf(node: Node): Use[] {
  const type = pathOf(field(node, 'name'));
  return children(field(node, 'body'), 'field_initializer', 'shorthand_field_initializer')
    .map((it) => field(it, 'field') ?? it.lastNamedChild)
    .flatMap((key) => (key?.type === 'integer_literal' ? [] : useMember(type, key, 'key')));
}

function bound(node: Node): Binding[] {
  const [pattern, type, value] = ['pattern', 'type', 'value'].map((name) => field(node, name));
  if (pattern?.type === 'identifier')
    return bind(pattern, type ? instanceOf(pathOf(type)) : referenceOf(value));
  const [wrapper, name, more] = pattern?.type === 'tuple_struct_pattern' ? children(pattern) : [];
  if (!wrapper || name?.type !== 'identifier' || /^[A-Z]/.test(name.text) || more)
    return bindPattern(pattern);
  if (/^(Some|Ok)$/.test(wrapper.text)) return bind(name, contentOf(value, UNWRAPPED));
  const [held] = EXTRACTOR.test(wrapper.text) ? children(field(type, 'type_arguments')) : [];
  return bind(name, instanceOf(pathOf(held)));
}

function bindItem(pattern: Maybe, list: Maybe): Binding[] {
  return pattern?.type === 'identifier' ? bind(pattern, contentOf(list)) : bindPattern(pattern);
}

function closureParameters(list: Node): Binding[] {
  const { name, receiver } = methodOf(list.parent?.parent?.parent);
  return children(list)
    .filter(({ type }) => type !== 'parameter')
    .flatMap((it) => bindItem(it, TAKES_ITEMS.test(name) ? receiver : null));
}

/** A capitalised name in a pattern is a variant or a constant. */
function bindPattern(pattern: Maybe): Binding[] {
  return bindAll(pattern, SHORTHAND).filter(({ name }) => /^[a-z_]/.test(name));
}

export const usage: Usage = {
  functions: ['function_item', 'closure_expression'],
  uses: {
    ...each(['field_expression', 'scoped_identifier', 'scoped_type_identifier'], accessed),
    call_expression(node) {
      const [callee, list] = [field(node, 'function'), field(node, 'arguments')];
      const given = children(list);
      const isUnclear = given.some(({ text }) => /^\.\.\.?$/.test(text));
      return useCall(referenceOf(callee), list, {
        count: isUnclear ? null : given.length,
        keywords: [],
      });
    },
    struct_expression: keysOf,
  },
  bindings: {
    parameter: (node) =>
      node.parent?.parent?.type === 'function_signature_item' ? [] : bound(node),
    // A later `let` of the same name takes over from its end.
    let_declaration: (node) => within(bound(node), closest(node, ['block']), node.endIndex),
    let_condition(node) {
      const holder = closest(node, ['if_expression', 'while_expression', 'match_arm']);
      return within(bound(node), field(holder, 'consequence') ?? holder, node.endIndex);
    },
    for_expression: (node) =>
      within(bindItem(field(node, 'pattern'), field(node, 'value')), field(node, 'body')),
    match_arm: (node) => within(bindPattern(field(node, 'pattern')), node),
    closure_parameters: closureParameters,
  },
};
