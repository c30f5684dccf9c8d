/** A status belongs to the document's header; further down it is about one of its parts. */
const HEADER_LINES = 40;
const MAX_LINE_LENGTH = 200;
const FINISHED =
  /^\P{L}*(done|complete|completed|finished|resolved|fixed|closed|implemented|shipped|released|merged|superseded|obsolete|deprecated|rejected|withdrawn|abandoned|cancell?ed|archived)\b/iu;
/** "Implemented (phase 1); phase 2 not started" */
const PARTLY =
  /\b(partial(ly)?|partly|in part|except|so far|not (yet|started|done|implemented)|in progress|pending|remain(s|ing)?|to ?do)\b|^\P{L}*\p{L}+\W+(for |through )?(phase|part|stage|step)s? \w/iu;
/** `Status: done` at the start of a line or after a bar, or the table row `| Status | done |`. */
const STATUS_FIELD = /(?:^[\s>#-]*|\| *)status *:(.*)|^\| *status *\|(.*)/i;
const STATUS_HEADING = /^#+ +status:? *$/i;

function statusInHeader(lines: readonly string[]): string | undefined {
  const header = lines
    .slice(0, HEADER_LINES)
    .map((line) => line.slice(0, MAX_LINE_LENGTH).replace(/[*_]/g, '').trim())
    .filter((line) => line !== '');
  for (const [index, line] of header.entries()) {
    if (STATUS_HEADING.test(line)) return header[index + 1];
    const [, field, cell] = STATUS_FIELD.exec(line) ?? [];
    if ((field ?? cell) !== undefined) return field ?? cell;
    if (index > 0 && /^##+ (?!meta|info|header|document)/i.test(line)) break;
  }
  return undefined;
}

export function isFinished(status: unknown, body: readonly string[]): boolean {
  const said = typeof status === 'string' ? status : (statusInHeader(body) ?? '');
  return FINISHED.test(said) && !PARTLY.test(said);
}
