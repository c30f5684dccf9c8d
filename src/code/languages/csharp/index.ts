import { escapePattern } from '../../../core/pattern.js';
import { ENCLOSING } from '../../model.js';
import { scanTypes } from '../../scan.js';
import { classesRead, seenInClass } from '../classes/definitions.js';
import { mayBeExtension, textsWith } from '../classes/members.js';
import type { Language } from '../language.js';
import { read } from './definitions.js';
import { imports, resolve } from './namespaces.js';
import { usage } from './usage.js';

const DELEGATE = /(?<=\bdelegate \S{1,80} )\w+/g;

export const csharp: Language = {
  name: 'C#',
  grammars: { cs: 'c-sharp' },
  credits: [
    'tree-sitter-c-sharp: Copyright (c) 2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi',
  ],
  ...classesRead(read),
  scan: (text) => [...scanTypes(text), ...(text.match(DELEGATE) ?? [])],
  imports,
  usage,
  wrappers: [
    [`class ${ENCLOSING} {`, '}'],
    [`class ${ENCLOSING} { async void ${ENCLOSING}() {`, '}}'],
  ],
  resolve,
  seenInClass,
  implicit:
    /^(Equals|ReferenceEquals|GetHashCode|GetType|ToString|Deconstruct|(Memberwise)?Clone|Dispose(Async)?|CompareTo|HasFlag|HasValue|Value|GetValueOrDefault|Should\w*|Received\w*|DidNotReceive\w*|Returns\w*|Throws\w*|When\w*|ClearReceivedCalls)$/,
  async whyUnseen(lack, { files, isCalled }) {
    if (lack.kind !== 'member') return undefined;
    const { name, owners } = lack;
    const texts = await textsWith(name, ['cs'], files);
    const namespace = new RegExp(
      String.raw`\b(namespace|using) ([\w.]+\.)?${escapePattern(owners[0]?.definition.name ?? '')}(\.${escapePattern(name)}\b|\s*[;{])`,
    );
    if (texts?.some((text) => namespace.test(text))) return 'a namespace has the name of its type';
    const extension = new RegExp(
      String.raw`\b${escapePattern(name)}\s*(<[^(]*>)?\(\s*(\[.*\]\s*)?(ref |in )?this\b|\bextension\s*(<.*>)?\(`,
    );
    const isExtension = isCalled
      ? mayBeExtension(name, texts, extension)
      : texts?.some((text) => extension.test(text)) !== false;
    return isExtension ? 'it may be an extension' : undefined;
  },
};
