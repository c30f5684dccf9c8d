import type { Language } from '../language.js';
import { declaration, definitions } from './definitions.js';
import { doubtful, imports } from './imports.js';
import { resolve } from './modules.js';
import { usage } from './usage.js';

export const python: Language = {
  name: 'Python',
  grammars: { py: 'python', pyi: 'python' },
  credits: ['tree-sitter-python: Copyright (c) 2016 Max Brunsfeld'],
  declaration,
  definitions,
  imports,
  doubtful,
  usage,
  resolve,
  hasPlainClasses: true,
};
