import type { Field } from '../front-matter.js';
import type { Stance } from '../grammar/stances.js';
import type { Statement } from '../grammar/statement.js';
import { merged, readProse } from './prose.js';

/** Keys that list the files of the work, old and new alike. */
const FILE_LISTS = /^(files([_-]\w+)?|key[_-]files|affected[_-]files)$/i;
const LIST_ITEM = /^(\s*- +)([\w.-]+\/[^\s.]+ [\w .-]+\.\w+)$/;

/** Elsewhere in front matter, a path is a wish for the result or a note, and so never missing. */
export function readField({ key, line, lines }: Field): Statement {
  const stance: Stance = FILE_LISTS.test(key) ? 'list' : 'aside';
  const statement = merged(
    lines.map((text, index) => {
      const value = index === 0 ? text.slice(text.indexOf(':') + 1) : text;
      const quoted = value.replace(LIST_ITEM, '$1"$2"').replace(/(^|\s)\[(?![^\]]{0,80}\]\/)/, ' ');
      return readProse(quoted, line + index);
    }),
  );
  const cue = `the key "${key}"`;
  return { ...statement, mentions: statement.mentions.map((it) => ({ ...it, stance, cue })) };
}
