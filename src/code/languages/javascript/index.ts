import { ENCLOSING } from '../../model.js';
import type { Language } from '../language.js';
import { declaration } from './declaration.js';
import { definitions } from './definitions.js';
import { doubtful, imports } from './imports.js';
import { resolve } from './modules.js';
import { usage } from './usage.js';

/** TypeScript's grammar extends JavaScript's, so one reading of the nodes serves both. */
export const javascript: Language = {
  name: 'TypeScript and JavaScript',
  grammars: {
    ...{ js: 'javascript', jsx: 'javascript', mjs: 'javascript', cjs: 'javascript' },
    ...{ ts: 'typescript', mts: 'typescript', cts: 'typescript', tsx: 'tsx' },
  },
  credits: [
    'tree-sitter-javascript: Copyright (c) 2014 Max Brunsfeld',
    'tree-sitter-typescript: Copyright (c) 2017 Max Brunsfeld',
  ],
  declaration,
  isPrefix: (node) => node.type === 'decorator',
  definitions,
  imports,
  doubtful,
  usage,
  wrappers: [
    [`class ${ENCLOSING} {`, '}'],
    [`const ${ENCLOSING} = {`, '}'],
    ['<>', '</>'],
  ],
  resolve,
  hasPlainClasses: true,
};
