import type { Block } from './markdown/blocks.js';
import type { Status } from './spec.js';

/** A status belongs to the document's header; further down it is about one of its parts. */
const HEADER_LINES = 40;
const MAX_LINE_LENGTH = 200;
const DONE = 'done|completed?|finished|resolved|fixed|implemented|shipped|released|merged';
const DROPPED = 'closed|obsolete|deprecated|rejected|withdrawn|abandoned|cancell?ed|archived';
/** What may follow the word. Before any other, it is an adjective: "Complete overhaul planned". */
const CIRCUMSTANCE =
  /in|on|at|as|by|via|with|to|into|for|from|per|and|but|since|after|because|due|see|pr|v\d+|today|yesterday|\w+ly|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*\.? \d+)/;
const FINISHED = new RegExp(
  `^\\P{L}*(?:superseded|(?:(${DONE})|${DROPPED})\\b(?!-[a-z]| +(?!(?:${CIRCUMSTANCE.source})\\b)[a-z]))`,
  'iu',
);
/** "Implemented (phase 1); phase 2 not started" */
const PARTLY =
  /\b(partial(ly)?|partly|in part|except|so far|not (yet|started|done|implemented)|in progress|pending|remain(s|ing)?|to ?do)\b|^\P{L}*\p{L}+\W+(for |through )?(phase|part|stage|step)s? \w/iu;
/** `Status: done` at the start of a line or after a bar, or the table row `| Status | done |`. */
const STATUS_FIELD = /(?:^[\s>#-]*|\| *)status *:(.*)|^\| *status *\|(.*)/i;
const STATUS_HEADING = /^#+ +status:? *$/i;
const TICKED_TITLE = /[✅☑✔]\uFE0F?\W*(done|completed?)?\W*$/iu;

/** The header's lines, without those of samples. */
function headerOf(lines: readonly string[], start: number, blocks: readonly Block[]): string[] {
  const samples = blocks.filter((it) => it.kind === 'fence' && it.line <= start + HEADER_LINES);
  const isSample = (line: number): boolean =>
    samples.some(
      (it) => 'text' in it && line >= it.line && line < it.line + it.text.split('\n').length - 1,
    );
  return lines
    .slice(start, start + HEADER_LINES)
    .filter((_, index) => !isSample(start + index + 1))
    .map((line) => line.slice(0, MAX_LINE_LENGTH).replace(/[*_]/g, '').trim())
    .filter((line) => line !== '');
}

function statusInHeader(header: readonly string[]): string | undefined {
  for (const [index, line] of header.entries()) {
    if (STATUS_HEADING.test(line)) return header[index + 1];
    const [, field, cell] = STATUS_FIELD.exec(line) ?? [];
    if ((field ?? cell) !== undefined) return field ?? cell;
    if (index > 0 && /^##+ (?!meta|info|header|document)/i.test(line)) break;
  }
  return undefined;
}

/** `field` is the front matter's, and `start` the number of its lines. */
export function statusOf(
  field: unknown,
  lines: readonly string[],
  start: number,
  blocks: readonly Block[],
): Status {
  const said = typeof field === 'string' ? field : statusInHeader(headerOf(lines, start, blocks));
  if (said === undefined) {
    const isTicked = blocks.some(
      (it) => it.kind === 'heading' && it.isTitle && TICKED_TITLE.test(it.text.slice(-20)),
    );
    return isTicked ? 'done' : 'open';
  }
  const [word, done] = FINISHED.exec(said) ?? [];
  if (word === undefined || PARTLY.test(said)) return 'open';
  return done === undefined ? 'dropped' : 'done';
}
