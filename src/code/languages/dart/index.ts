import { mayBeExtension, textsWith } from '../classes/members.js';
import type { Language } from '../language.js';
import { declarationsIn } from './declarations.js';
import { resolve } from './packages.js';
import { usesIn } from './usage.js';

export const dart: Language = {
  name: 'Dart',
  grammars: { dart: null },
  credits: [],
  patterns: { declarationsIn, usesIn },
  resolve,
  async whyUnseen({ kind, name }, { files }) {
    const isExtension =
      kind === 'member' &&
      mayBeExtension(name, await textsWith(name, ['dart'], files), /^extension\b/m);
    return isExtension ? 'it may be an extension' : undefined;
  },
};
