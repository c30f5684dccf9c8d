import type { Statement } from '../grammar/statement.js';
import type { Block } from '../markdown/blocks.js';
import { lineCounter, splitAtCode } from '../markdown/code-spans.js';
import type { Item, Passage, Snippet } from '../spec.js';
import type { Surroundings } from './surroundings.js';

const SHOWS_TODAY =
  /\b(current|existing|unchanged) (\S{1,60} ){0,2}(schema|table|definition|columns|fields|DDL)|\b(today|currently|for reference|already)\b|^\W{0,9}before\W{0,9}$|既存|現在の|现有|現有|기존/im;
const SHOWS_PLAN = /\b(add|create|new)\b/i;

export interface ReadBlock extends Statement {
  block: Block;
  around: Surroundings;
}

export function textOfBlock(block: Block): string {
  return block.kind === 'row' ? block.cells.join(' | ') : block.text;
}

/** How a block is meant, before its own words are heard. */
export function itemOf({ block, around: { done, aside, check, isMotive } }: ReadBlock): Item {
  const doubt = aside ?? check;
  return {
    line: block.line,
    endLine: block.line + textOfBlock(block).trimEnd().split('\n').length - 1,
    mood: done ? 'done' : doubt ? 'hypothetical' : 'planned',
    cue: done ?? doubt ?? 'no word that casts doubt',
    task: block.kind === 'heading' ? null : block.task,
    isMotive,
  };
}

export function passageOf(read: ReadBlock): Passage[] {
  return read.block.kind === 'fence' ? [] : [{ ...itemOf(read), text: textOfBlock(read.block) }];
}

export function snippetsOf(read: ReadBlock, item = itemOf(read)): Snippet[] {
  const { block } = read;
  if (block.kind === 'fence') {
    const { text, language, isIndented } = block;
    const lead = (block.lead ?? block.heading)?.text ?? '';
    // Specs quote a table as it is before they say how it will change.
    const notes = [lead.slice(lead.lastIndexOf('\n') + 1), ...(text.match(/-- .*/g) ?? [])];
    const today = notes.find((it) => SHOWS_TODAY.test(it) && !SHOWS_PLAN.test(it));
    const mood =
      today &&
      item.mood === 'planned' &&
      ({ mood: 'current', cue: `the words "${today}"` } as const);
    return [{ ...item, ...mood, text, language, lead, form: isIndented ? 'indented' : 'fence' }];
  }
  const lead = textOfBlock(block);
  const doubts = new Map(read.doubted.map(({ line, text, cue }) => [`${line} ${text}`, cue]));
  return (block.kind === 'row' ? block.cells : [lead]).flatMap((cell) => {
    const lineAt = lineCounter(cell, block.line);
    return splitAtCode(cell)
      .filter((piece) => piece.isCode)
      .map((piece): Snippet => {
        const [line, text] = [lineAt(piece.offset), piece.text.trim()];
        const cue = item.mood === 'planned' ? doubts.get(`${line} ${text}`) : undefined;
        const span = {
          ...item,
          line,
          endLine: line,
          text,
          language: '',
          lead,
          form: 'span',
        } as const;
        return cue === undefined ? span : { ...span, mood: 'hypothetical', cue };
      });
  });
}
