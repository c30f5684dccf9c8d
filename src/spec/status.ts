/** A status line belongs to the document's header; further down it is about one of its parts. */
const HEADER_LINES = 40;
const FINISHED =
  /^(done|complete|completed|finished|resolved|fixed|closed|implemented|shipped|released|merged|superseded|obsolete|deprecated|rejected|withdrawn|abandoned|cancell?ed|archived)\b/i;

function words(line: string): string {
  return (line.slice(0, 200).match(/[\p{L}\p{N}]+|:/gu) ?? []).join(' ');
}

/** From `Status: done`, `**Status**: done`, a table row, or the text under a `Status` heading. */
function statusInHeader(lines: readonly string[]): string | undefined {
  const header = lines.slice(0, HEADER_LINES).filter((line) => line.trim() !== '');
  for (const [index, line] of header.entries()) {
    const match = /(?:^|: .* )status(?: :|$) ?(.*)/i.exec(
      words(line.replaceAll('|', ':')).replace(/^: /, ''),
    );
    if (match) return match[1] === '' ? words(header[index + 1] ?? '') : match[1];
  }
  return undefined;
}

export function isFinished(status: unknown, body: readonly string[]): boolean {
  return FINISHED.test(typeof status === 'string' ? words(status) : (statusInHeader(body) ?? ''));
}
