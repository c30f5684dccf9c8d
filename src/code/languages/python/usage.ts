import type { Node } from 'web-tree-sitter';
import { type CodeReference, memberOf, moduleAt, named, type Use } from '../../model.js';
import type { Usage } from '../language.js';
import { children, closest, field, lineOf, unquoted, useCall, useMember } from '../nodes.js';
import { isSetFromOutside, parameterName, referenceOf } from './references.js';
import { fixturesOf, variables } from './variables.js';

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

/** As under `pytest.raises(TypeError)`. */
function isMeantToFail(node: Node): boolean {
  const manager = closest(node, ['with_statement'])?.firstNamedChild;
  return /\b(TypeError|AttributeError)\b/.test(manager?.text ?? '');
}

function called(node: Node): Use[] {
  const list = field(node, 'arguments');
  if (list?.type !== 'argument_list') return [];
  const given = children(list);
  const keywords = given.flatMap((it) =>
    it.type === 'keyword_argument' ? (field(it, 'name')?.text ?? []) : [],
  );
  const isSpread = given.some(({ type }) => /splat$|^ellipsis$/.test(type));
  if (isMeantToFail(node)) return [];
  const count = isSpread ? null : given.length - keywords.length;
  return [
    ...useCall(referenceOf(field(node, 'function')), list, { count, keywords }),
    ...patchedBy(node, given),
  ];
}

export const usage: Usage = {
  ...variables,
  uses: {
    attribute(node) {
      // Assigning to an attribute creates it.
      const isAssigned =
        node.parent?.type === 'assignment' && field(node.parent, 'left')?.id === node.id;
      return isAssigned || isMeantToFail(node) || isSetFromOutside(field(node, 'attribute'))
        ? []
        : useMember(referenceOf(field(node, 'object')), field(node, 'attribute'));
    },
    call: called,
    function_definition: (node) =>
      fixturesOf(node).map((it) => ({
        line: lineOf(it),
        reference: named(parameterName(it)),
        role: 'fixture',
      })),
  },
};
