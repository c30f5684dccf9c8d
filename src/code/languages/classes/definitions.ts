import type { Node } from 'web-tree-sitter';
import {
  type CodeReference,
  type Definition,
  instanceOf,
  memberOf,
  named,
  rootOf,
  type TypeShape,
} from '../../model.js';
import { scanTypes } from '../../scan.js';
import { withNames } from '../../substitution.js';
import type { Declaration, Language } from '../language.js';
import { children, define } from '../nodes.js';

/** What one node declares, in a language that keeps its code in classes. */
export interface Member extends Pick<
  Definition,
  'kind' | 'value' | 'isAsync' | 'isExtension' | 'arity'
> {
  names: string[];
  /** Of a type: the node whose children are its members. */
  body?: Node | null;
  /** Of a type: nodes outside its body that declare members, such as a record's parameters. */
  header?: Node[];
  bases?: TypeShape['bases'];
  typeParameters?: string[];
  /** It only groups what it holds, as a namespace does. */
  isGroup?: boolean;
}

export type MemberReader = (node: Node) => Member | null;

/** The names that mean something else inside a type than in its file. Null for a type parameter. */
type InnerNames = ReadonlyMap<string, CodeReference | null>;

const CONSTANT = /^[A-Z][A-Z\d_]*$/;

function seenFromFile(reference: CodeReference | null, inner: InnerNames): CodeReference | null {
  return withNames(reference, (name) =>
    inner.has(name) ? (inner.get(name) ?? null) : named(name),
  );
}

function membersOf({ header = [], body }: Member, read: MemberReader): [Node, Member][] {
  return [...header, ...children(body)].flatMap((node): [Node, Member][] => {
    const member = read(node);
    if (!member) return [];
    return member.isGroup ? membersOf(member, read) : [[node, member]];
  });
}

function definitionsOf(
  [node, member]: [Node, Member],
  outer: InnerNames,
  read: MemberReader,
): Definition[] {
  const { kind, names, bases = [], typeParameters = [], value = null } = member;
  // A method's are known where a call spells them out.
  const given = (index: number): CodeReference | null =>
    kind === 'function' ? { kind: 'typeParameter', index } : null;
  const inner = new Map([
    ...outer,
    ...typeParameters.map((it, index) => [it, given(index)] as const),
  ]);
  if (kind !== 'type') {
    const { isAsync, isExtension, arity } = member;
    const details = { kind, isAsync, isExtension, arity, value: seenFromFile(value, inner) };
    return names.flatMap((name) => define(node, name, details));
  }
  const [name = ''] = names;
  const members = membersOf(member, read);
  const self = seenFromFile(named(name), outer);
  for (const nested of members.flatMap(([, it]) => (it.kind === 'type' ? it.names : [])))
    inner.set(nested, memberOf(self, nested));
  return define(node, name, {
    kind,
    signature: { parameters: [], isVariadic: true },
    shape: {
      members: members.flatMap((it) => definitionsOf(it, inner, read)),
      bases: bases.map((it) => seenFromFile(it, outer)),
    },
  });
}

/** Drift by symbol and the model of code, both from one reading of a language's nodes. */
export function classesRead(
  read: MemberReader,
): Pick<Language, 'declaration' | 'definitions' | 'scan'> {
  function declaration(node: Node): Declaration | null {
    const member = read(node);
    // A field counts as part of its class.
    const isField = member?.kind === 'value' && !member.names.every((name) => CONSTANT.test(name));
    return member && !isField ? { names: member.names, body: member.body } : null;
  }

  return {
    declaration,
    definitions: (node) =>
      membersOf({ kind: 'type', names: [], header: [node] }, read).flatMap((it) =>
        definitionsOf(it, new Map(), read),
      ),
    scan: scanTypes,
  };
}

/** What a call of one of the class's own methods gives, such as a test's helper that builds its subject. */
export function resultOfOwn(
  type: Node | null,
  name: string | undefined,
  read: MemberReader,
  count?: number,
): CodeReference | null {
  const member = type && read(type);
  const [only, overload] = (member ? membersOf(member, read) : [])
    .map(([, it]) => it)
    .filter(({ kind, names }) => kind === 'function' && names.includes(name ?? ''))
    .filter(({ arity = count }) => arity === count);
  const isPlain = only && !overload && !only.isAsync && !only.typeParameters?.length;
  return isPlain ? instanceOf(only.value ?? null) : null;
}

/** A variable that the piece does not show may hide a field, unless its name is a field's or says its type. */
function isPlainlyField({ name, kind, value }: Definition): boolean {
  const type = value && rootOf(value);
  const own = type?.kind === 'name' ? type.name.replace(/^I(?=[A-Z])/, '') : '';
  const saysType = name !== own && name.toLowerCase() === own.toLowerCase();
  return kind === 'value' && (name.startsWith('_') || saysType);
}

/** A piece of a file's only class sees its nested types and its fields. */
export function seenInClass(name: string, ofFile: readonly Definition[]): Definition[] {
  const [only, another] = ofFile.filter(({ shape }) => shape);
  return (another ? [] : (only?.shape?.members ?? [])).filter(
    (it) => it.name === name && (it.kind === 'type' || isPlainlyField(it)),
  );
}
