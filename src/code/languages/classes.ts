import type { Node } from 'web-tree-sitter';
import type { CodeReference, Definition, TypeShape } from '../model.js';
import { scanTypes } from '../scan.js';
import type { Declaration, Language } from './language.js';
import { children, define } from './nodes.js';

/** What one node declares, in a language that keeps its code in classes. */
export interface Member {
  kind: Definition['kind'];
  names: string[];
  /** Of a type: the node whose children are its members. */
  body?: Node | null;
  /** Of a type: nodes outside its body that declare members, such as a record's parameters. */
  header?: Node[];
  bases?: TypeShape['bases'];
  value?: CodeReference | null;
  /** It only groups what it holds, as a namespace does. */
  isGroup?: boolean;
}

const DELEGATE = /(?<=\bdelegate \S{1,80} )\w+/g;
const CONSTANT = /^[A-Z][A-Z\d_]*$/;

/** Drift by symbol and the model of code, both from one reading of a language's nodes. */
export function classesRead(
  read: (node: Node) => Member | null,
): Pick<Language, 'declaration' | 'definitions' | 'scan'> {
  function declaration(node: Node): Declaration | null {
    const member = read(node);
    // A field counts as part of its class.
    const isField = member?.kind === 'value' && !member.names.every((name) => CONSTANT.test(name));
    return member && !isField ? { names: member.names, body: member.body } : null;
  }

  function definitions(node: Node): Definition[] {
    const member = read(node);
    if (!member) return [];
    const { kind, names, body, header = [], bases = [], value, isGroup } = member;
    const members = [...header, ...children(body)].flatMap(definitions);
    if (isGroup) return members;
    const type = { shape: { members, bases }, signature: { parameters: [], isVariadic: true } };
    return names.flatMap((name) =>
      define(node, name, kind === 'type' ? { kind, ...type } : { kind, value }),
    );
  }

  return {
    declaration,
    definitions,
    scan: (text) => [...scanTypes(text), ...(text.match(DELEGATE) ?? [])],
  };
}
