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
};
