import { javascript } from './javascript.js';
import type { Language } from './language.js';

/** Its grammar extends JavaScript's, so one reading of the nodes serves both. */
export const typescript: Language = {
  ...javascript,
  grammars: { ts: 'typescript', mts: 'typescript', cts: 'typescript', tsx: 'tsx' },
  credit: 'tree-sitter-typescript: Copyright (c) 2017 Max Brunsfeld',
};
