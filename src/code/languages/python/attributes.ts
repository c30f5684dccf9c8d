import type { Node } from 'web-tree-sitter';
import { groupBy } from '../../../core/group.js';
import { once } from '../../../core/once.js';
import { type CodeReference, type Definition, instanceOf, oneOf } from '../../model.js';
import { variablesIn } from '../../variables.js';
import { closest, define, field, type Maybe } from '../nodes.js';
import { typeOf } from './annotations.js';
import { referenceOf } from './references.js';
import { variables } from './variables.js';

/** What methods assign to `self`. Its type is the one that is written down, or else that of any value that it gets. */
export function attributesOf(body: Maybe): Definition[] {
  const assignments = (body?.descendantsOfType('assignment') ?? []).flatMap((node) =>
    (field(node, 'left')?.descendantsOfType('attribute') ?? [])
      .filter((it) => /^(self|cls)$/.test(field(it, 'object')?.text ?? ''))
      .map((it) => ({ node, it, name: field(it, 'attribute')?.text ?? '' })),
  );
  const localsOf = once(
    (method: Node) => variablesIn(method, variables),
    ([{ id }]) => String(id),
  );

  function valueGiven(assignment: Node, target: Node): CodeReference | null {
    const isAlone = field(assignment, 'left')?.id === target.id;
    const value = isAlone ? referenceOf(field(assignment, 'right')) : null;
    const method = value && closest(assignment, variables.functions);
    return method && localsOf(method).replacedIn(value, assignment.startIndex);
  }

  return [...groupBy(assignments, ({ name }) => name)].flatMap(([name, all]) => {
    const type = all.map(({ node }) => field(node, 'type')).find(Boolean);
    const given = all.filter(({ node }) => field(node, 'right')?.type !== 'none');
    const value = type ? typeOf(type) : oneOf(given.map(({ node, it }) => valueGiven(node, it)));
    return all
      .slice(0, 1)
      .flatMap(({ node }) =>
        define(node, name, { kind: 'value', value: instanceOf(value), isInferred: !type }),
      );
  });
}
