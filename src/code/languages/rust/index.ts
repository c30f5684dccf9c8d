import { ENCLOSING } from '../../model.js';
import { textsWith } from '../classes/members.js';
import type { Language } from '../language.js';
import { declaration, definitions } from './definitions.js';
import { doubtful, imports } from './imports.js';
import { resolve } from './modules.js';
import { usage, withoutMacros } from './usage.js';

export const rust: Language = {
  name: 'Rust',
  grammars: { rs: 'rust' },
  credits: ['tree-sitter-rust: Copyright (c) 2017 Maxim Sokolov'],
  declaration,
  isPrefix: (node) => node.type === 'attribute_item',
  definitions,
  imports,
  doubtful,
  usage,
  prepare: withoutMacros,
  wrappers: [
    [`fn ${ENCLOSING}() {`, '}'],
    [`struct ${ENCLOSING} {`, '}'],
    [`enum ${ENCLOSING} {`, '}'],
    [`fn ${ENCLOSING}() { match 0 {`, '}}'],
  ],
  resolve,
  packageNames: /^[a-z]/,
  extensionFiles: (path) => [path],
  async whyUnseen({ kind, name }, { files, isCalled }) {
    // A trait or an `impl` anywhere can add a function or a constant, but no field or variant.
    const ofMember = isCalled || /^[A-Z\d_]{2,}$/.test(name) ? '' : '(fn|type) ';
    const adds = new RegExp(`\\b${kind === 'member' ? ofMember : 'macro_rules! '}${name}\\b`);
    const texts = await textsWith(name, ['rs'], files);
    return !texts || texts.some((it) => adds.test(it)) ? 'another file may add it' : undefined;
  },
};
