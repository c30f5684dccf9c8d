import type { Node } from 'web-tree-sitter';
import {
  awaited,
  instanceOf,
  itemOf,
  memberOf,
  parameterOf,
  type CodeReference,
  resultOf,
  type Use,
} from '../../model.js';
import type { Binding, Usage } from '../language.js';
import {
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
import { fieldAt, pathOf, selfAt, UNWRAPPED } from './paths.js';
import { bindPattern } from './patterns.js';

/** These give what they are called on, as far as what it holds goes. */
const KEEPS_CONTENT =
  /^(map_err|(with_)?context|ok(_or(_else)?)?|as_(ref|mut)|clone|cloned|iter(_mut)?|into_iter|filter|rev)$/;
const UNWRAPS = /^(unwrap|expect|unwrap_or_default)$/;
/** An iterator's methods whose closure gets each item. */
const TAKES_ITEMS = /^(map|filter|filter_map|flat_map|find|any|all|for_each|position)$/;
const TAKES_CONTENT = /^(and_then|is_(some|ok)_and|is_none_or)$/;
/** These give an item of a list, if it has one. */
const GIVES_AN_ITEM = /^(first|last|next|find|pop)$/;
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
  if (receiver && as === UNWRAPPED && GIVES_AN_ITEM.test(name)) return contentOf(receiver);
  return receiver && KEEPS_CONTENT.test(name)
    ? contentOf(receiver, as)
    : itemOf(referenceOf(node), as);
}

function returnedBy(call: Node): CodeReference | null {
  const { name, receiver } = methodOf(call);
  const callee = field(call, 'function');
  if (receiver && UNWRAPS.test(name)) return contentOf(receiver, UNWRAPPED);
  if (receiver && name === 'clone') return instanceOf(referenceOf(receiver));
  if (/^(Box|Arc|Rc)::new$/.test(name))
    return instanceOf(referenceOf(field(call, 'arguments')?.firstNamedChild));
  // It is mostly derived, and then written nowhere.
  return /\b[A-Z]\w*::default$/.test(name)
    ? instanceOf(pathOf(field(callee, 'path')))
    : resultOf(referenceOf(callee));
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
      const owner = instanceOf(referenceOf(field(node, 'value')));
      return memberOf(owner, name?.type === 'integer_literal' ? fieldAt(name.text) : name?.text);
    }
    case 'reference_expression':
      return referenceOf(field(node, 'value'));
    case 'struct_expression':
      return instanceOf(pathOf(field(node, 'name')));
    case 'call_expression':
      return returnedBy(node);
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

function matched(pattern: Maybe, value: Maybe): Binding[] {
  return bindPattern(pattern, referenceOf(value), contentOf(value, UNWRAPPED));
}

function bound(node: Node): Binding[] {
  const [pattern, type, value] = ['pattern', 'type', 'value'].map((name) => field(node, name));
  if (!type) return matched(pattern, value);
  if (!EXTRACTOR.test(field(pattern, 'type')?.text ?? '') || pattern?.type === 'struct_pattern')
    return bindPattern(pattern, instanceOf(pathOf(type)));
  const [held] = children(field(type, 'type_arguments'));
  return bindPattern(pattern?.lastNamedChild, instanceOf(pathOf(held)));
}

function bindItem(pattern: Maybe, list: Maybe): Binding[] {
  const { name, receiver } = methodOf(list);
  if (name !== 'enumerate' || pattern?.type !== 'tuple_pattern')
    return bindPattern(pattern, contentOf(list));
  return children(pattern).flatMap((it) =>
    bindPattern(it, it.nextSibling?.type === ')' ? contentOf(receiver) : null),
  );
}

/** A closure gets the items of a list, what an `Option` holds, or what the function that takes it says. */
function closureParameters(list: Node): Binding[] {
  const [closure, call] = [list.parent, list.parent?.parent?.parent];
  const { name, receiver } = methodOf(call);
  const position = children(field(call, 'arguments')).findIndex(({ id }) => id === closure?.id);
  const taker = position < 0 ? null : parameterOf(referenceOf(field(call, 'function')), position);
  const parameters = list.children.filter(({ type }) => !/^([|,]|\w+_comment)$/.test(type));
  return parameters.flatMap((it, index) => {
    if (it.type === 'parameter') return [];
    if (TAKES_CONTENT.test(name)) return bindPattern(it, contentOf(receiver, UNWRAPPED));
    return TAKES_ITEMS.test(name)
      ? bindItem(it, receiver)
      : bindPattern(it, parameterOf(taker, index));
  });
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
    match_arm(node) {
      const pattern = field(node, 'pattern')?.firstChild;
      return within(matched(pattern, field(node.parent?.parent, 'value')), node, pattern?.endIndex);
    },
    closure_parameters: closureParameters,
  },
};
