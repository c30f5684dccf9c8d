import type { Mention } from '../grammar/statement.js';
import { type ReadBlock, textOfBlock } from './snippets.js';

const SAYS_NEW = /\b(new|create[ds]?)\b/i;

function saysNew({ block }: ReadBlock): boolean {
  return SAYS_NEW.test(textOfBlock(block));
}

function sectionOf({ block }: ReadBlock): unknown {
  return block.kind === 'heading' ? block : (block.heading ?? block.tag);
}

function mayBeNew({ isEntry, stance }: Mention): boolean {
  return isEntry && (stance === 'touch' || stance === 'list');
}

/** Where a list of files marks its new ones, it takes the others to exist. */
export function withUnmarkedEntries(statements: ReadBlock[]): ReadBlock[] {
  const marksNew = (read: ReadBlock): boolean =>
    // A GSD action explains its files one by one, and lists them elsewhere.
    sectionOf(read) !== 'action' &&
    read.mentions.some((it) => mayBeNew(it) || (it.isEntry && it.stance === 'create')) &&
    saysNew(read);
  const marking = new Set(statements.filter(marksNew).map(sectionOf));
  return statements.map((read) => {
    const isUnmarked = marking.has(sectionOf(read)) && !saysNew(read);
    if (!isUnmarked) return read;
    const mentions = read.mentions.map((it): Mention =>
      mayBeNew(it)
        ? { ...it, stance: 'edit', cue: 'a list that marks its new files, and not this one' }
        : it,
    );
    return { ...read, mentions };
  });
}
