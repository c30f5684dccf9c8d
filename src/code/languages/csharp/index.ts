import { ENCLOSING } from '../../model.js';
import { scanTypes } from '../../scan.js';
import { classesRead, seenInClass } from '../classes/definitions.js';
import type { Language } from '../language.js';
import { read } from './definitions.js';
import { imports, resolve } from './namespaces.js';
import { whyUnseen } from './unseen.js';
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
  whyUnseen,
};
