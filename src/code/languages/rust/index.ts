import { wholeWord } from '../../../core/words.js';
import { ENCLOSING } from '../../model.js';
import type { Language } from '../language.js';
import { declaration } from './declaration.js';
import { definitions } from './definitions.js';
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
  // What common derive macros and the standard traits add.
  implicit:
    /^(Mock\w+|\w+(Builder|Iter|Discriminants)|COUNT|VARIANTS|clone|default|from|into|try_\w+|to_\w+|as_\w+|parse\w*|builder|iter)$/,
  extensionFiles: (path) => [path],
  addedElsewhere(name, { isImport, isCall }) {
    if (isImport) return new RegExp(`macro_rules! ${name}\\b`);
    // A trait or an `impl` anywhere can add a function or a constant, but no field or variant.
    return isCall || /^[A-Z\d_]{2,}$/.test(name)
      ? wholeWord(name)
      : new RegExp(`\\b(fn|type) ${name}\\b`);
  },
};
