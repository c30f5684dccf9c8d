import type { Mention, Statement } from '../grammar/statement.js';
import type { Block } from '../markdown/blocks.js';

type Read = Statement & { block: Block };

const SAYS_NEW = /\b(new|create[ds]?)\b/i;

function saysNew({ block }: Read): boolean {
  return (block.kind === 'row' ? block.cells : [block.text]).some((text) => SAYS_NEW.test(text));
}

function sectionOf({ block }: Read): unknown {
  return block.kind === 'heading' ? block : (block.heading ?? block.tag);
}

function mayBeNew({ isEntry, stance }: Mention): boolean {
  return isEntry && (stance === 'touch' || stance === 'list');
}

/** Where a list of files marks its new ones, it takes the others to exist. */
export function withUnmarkedEntries(statements: Read[]): Read[] {
  const marksNew = (read: Read): boolean =>
    read.mentions.some((it) => mayBeNew(it) || (it.isEntry && it.stance === 'create')) &&
    saysNew(read);
  const marking = new Set(statements.filter(marksNew).map(sectionOf));
  return statements.map((read) => {
    const isUnmarked = marking.has(sectionOf(read)) && !saysNew(read);
    if (!isUnmarked) return read;
    const mentions = read.mentions.map((it): Mention =>
      mayBeNew(it) ? { ...it, stance: 'edit' } : it,
    );
    return { ...read, mentions };
  });
}
