import { fileNameOf } from '../../../core/paths.js';
import { escapePattern } from '../../../core/pattern.js';
import { ENCLOSING } from '../../model.js';
import type { Language } from '../language.js';
import { definitions, scan } from './definitions.js';
import { imports, packageFiles, resolve } from './modules.js';
import { usage } from './usage.js';

export const go: Language = {
  name: 'Go',
  grammars: { go: 'go' },
  credits: ['tree-sitter-go: Copyright (c) 2014 Max Brunsfeld'],
  // A group is compared whole, because `iota` makes each value depend on its place.
  declaration(node) {
    const all = definitions(node);
    return { names: all.map(({ name }) => name), owner: all[0]?.owner };
  },
  isPrefix: (node) => node.type === 'comment' && node.text.startsWith('//go:'),
  definitions,
  scan,
  imports,
  usage,
  wrappers: [
    [`type ${ENCLOSING} struct {`, '}'],
    [`type ${ENCLOSING} interface {`, '}'],
    [`func ${ENCLOSING}() { switch {`, '}}'],
  ],
  resolve,
  extensionFiles: packageFiles,
  // A piece of a function need not show the variable, as in `alert *alert.Alert`.
  async whyUnseen(lack, { scope: { path }, files }) {
    if (lack.kind !== 'export' || path === null) return undefined;
    const name = escapePattern(fileNameOf(lack.module.specifier));
    const variable = new RegExp(String.raw`\b${name}( [*[\]]*${name}\.|(, \w+)* :=)`);
    return variable.test((await files.text(path)) ?? '')
      ? 'a variable may hide the package'
      : undefined;
  },
};
