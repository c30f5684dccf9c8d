import { escapePattern } from '../../../core/pattern.js';
import { looksDeclared } from '../../scan.js';
import { textsWith } from '../classes/members.js';
import type { Language } from '../language.js';
import { declaration, definitions } from './definitions.js';
import { doubtful } from './doubtful.js';
import { imports } from './imports.js';
import { resolve } from './modules.js';
import { settingOf } from './references.js';
import { mayBeStandIn } from './stand-ins.js';
import { usage } from './usage.js';

/** `class Carts(Store[Cart])` is none of `Cart`. */
function subclassOf(type: string): RegExp {
  return new RegExp(String.raw`class \w+(\[.*\])?\([^)]*\b${escapePattern(type)}\b(?![^[()]*\])`);
}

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
  // Nothing checks a use against the type that is written down, so the object may be a subclass's.
  async whyUnseen(lack, { files }) {
    const type = lack.kind === 'member' ? lack.owners[0]?.definition.name : undefined;
    if (type === undefined) return undefined;
    const texts = await textsWith(lack.name, ['py'], files);
    if (texts?.length === 0) return undefined;
    if (texts?.some((it) => settingOf(lack.name).test(it))) return 'code sets it from outside';
    const isOfAnother = (text: string): boolean =>
      looksDeclared(text, lack.name) || new RegExp(`^ +${lack.name} *[:=]`, 'm').test(text);
    if (mayBeStandIn(lack) && texts?.some(isOfAnother)) return 'a stand-in may have it';
    const subclasses = await files.search(subclassOf(type));
    return subclasses?.length === 0 ? undefined : 'a subclass may have it';
  },
};
