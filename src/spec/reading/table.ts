import { stanceOfLabel } from '../grammar/labels.js';
import { softened } from '../grammar/orders.js';
import { stanceInOtherLanguages } from '../grammar/other-languages.js';
import { decisiveRemark, note } from '../grammar/remarks.js';
import { labelOrNote } from '../grammar/stance.js';
import type { Stance } from '../grammar/stances.js';
import type { Statement } from '../grammar/statement.js';
import type { TableRow } from '../markdown/blocks.js';
import { phraseOf } from '../words/token.js';
import { tokenize } from '../words/tokenize.js';
import { merged, readProse } from './prose.js';

const OPENING_CHARACTERS = 120;
/** Columns that say what is done to the row's file, where others may say what the file does. */
const CHANGE_COLUMN =
  /change|action|status|type|operation|modif|edit|what|work|impact|new|\P{ASCII}/u;
/** In any column this is an order, where "update" or "delete" may be what the file is for. */
const MODIFIES = /^modif(y|ied)($| to | [:—(])/;

function openingOf(cell: string): string {
  return phraseOf(tokenize(cell.slice(0, OPENING_CHARACTERS), 0));
}

/** The first cell that starts with a name is the row's subject; the other cells speak of it. */
export function readRow(row: TableRow, inherited: Stance | null): Statement {
  const openings = row.cells.map(openingOf);
  const subject = openings.findIndex((opening) => opening.startsWith('§'));
  if (subject === -1) return merged(row.cells.map((cell) => readProse(cell, row.line)));
  const titles = row.columns.map(openingOf);
  // Sources that go to no target are what the author read.
  const hasTarget = titles.some((title) => stanceOfLabel(title) === 'touch');
  const others = openings.map((opening, column) => (column === subject ? '' : opening));
  const notes = others.filter((_, column) => CHANGE_COLUMN.test(titles[column] ?? ''));
  const decisive =
    firstStance(notes, decisiveRemark) ??
    firstStance(others, (it) => (/^new\b( \W|$)/.test(it) ? 'create' : null));
  const described = firstStance(others, note);
  const noted =
    firstStance(notes, (opening) => note(opening) ?? stanceInOtherLanguages(opening)) ??
    (others.some((it) => MODIFIES.test(it)) ? 'modify' : described && softened(described));
  return merged(
    row.cells.map((cell, column) => {
      const isReading = titles[column] === 'source' && !hasTarget;
      const title = isReading ? 'background' : stanceOfLabel(titles[column] ?? '');
      const label = title === 'list' ? null : title;
      if (column !== subject)
        return readProse(cell, row.line, { inherited: label === 'create' ? 'touch' : null });
      const listed = notes.length > 0 ? title : null;
      return readProse(cell, row.line, {
        inherited: decisive ?? labelOrNote(label ?? inherited ?? listed, noted),
      });
    }),
  );
}

function firstStance(phrases: string[], read: (phrase: string) => Stance | null): Stance | null {
  return phrases.map(read).find((stance) => stance !== null) ?? null;
}
