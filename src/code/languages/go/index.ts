import { ENCLOSING } from '../../model.js';
import type { Language } from '../language.js';
import { declaration } from './declaration.js';
import { definitions, scan } from './definitions.js';
import { imports, packageFiles, resolve } from './modules.js';
import { usage } from './usage.js';

export const go: Language = {
  name: 'Go',
  grammars: { go: 'go' },
  credits: ['tree-sitter-go: Copyright (c) 2014 Max Brunsfeld'],
  declaration,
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
