import type { FencedCode } from './fences.js';

/** The tags of a GSD plan. It is not XML: only these names count, and only outside fences. */
const PLAN_TAGS =
  'objective|execution_context|context|interfaces|tasks|task|name|files|read_first|action|behavior|verify|automated|acceptance_criteria|done|verification|success_criteria|threat_model|output';
const TAG = new RegExp(`<(/?)(${PLAN_TAGS}|blockquote)(?: [^<>]*)?>`, 'g');

const MAX_DEPTH = 8;

const COMMENT_TAG = 'comment';
/** These stand within a section, where a plan's tag starts afresh. */
export const QUOTING_TAGS: readonly (string | null)[] = [COMMENT_TAG, 'blockquote'];

/** A run of lines that is Markdown by itself. */
export interface Region {
  /** The innermost plan tag around it. */
  tag: string | null;
  line: number;
  text: string;
}

/** A line is text, with the tags that open and close in it. */
type RegionPart = { text: string } | { opens: string } | { closes: string };

/** Cuts a document at its plan tags, whose indented bodies Markdown would take for code. */
export function regionsOf(
  lines: readonly string[],
  firstLine: number,
  fences: ReadonlyMap<number, FencedCode>,
): Region[] {
  const runs: { tag: string | null; line: number; lines: string[] }[] = [];
  let open: string[] = [];
  let fencedUntil = 0;
  let run: string[] | null = null;
  for (const [index, line] of lines.entries()) {
    const parts: RegionPart[] =
      firstLine + index < fencedUntil ? [{ text: line }] : partsOf(line, open);
    fencedUntil = fences.get(firstLine + index)?.endLine ?? fencedUntil;
    for (const part of parts) {
      if ('text' in part) {
        if (!run)
          runs.push({ tag: open.at(-1) ?? null, line: firstLine + index, lines: (run = []) });
        run.push(part.text);
      } else {
        open =
          'opens' in part ? [...open, part.opens].slice(-MAX_DEPTH) : closed(open, part.closes);
        run = null;
      }
    }
  }
  return runs.map(({ tag, line, lines: body }) => ({
    tag,
    line,
    text: (tag === null ? body : dedented(body)).join('\n'),
  }));
}

/** A closing tag also ends those inside it that were left open. */
function closed(open: string[], tag: string): string[] {
  return open.includes(tag) ? open.slice(0, open.lastIndexOf(tag)) : open;
}

function partsOf(line: string, open: readonly string[]): RegionPart[] {
  // A comment of several lines counts as a tag, since it may hold whole lists.
  const endsComment = line.includes('-->');
  if (open.at(-1) === COMMENT_TAG) {
    return endsComment ? [{ text: line }, { closes: COMMENT_TAG }] : [{ text: line }];
  }
  if (!endsComment && line.trimStart().startsWith('<!--')) {
    return [{ opens: COMMENT_TAG }, { text: line.trimStart() }];
  }
  return line.includes('<') ? taggedParts(line) : [{ text: line }];
}

/** After text, `<name>` is a placeholder and no tag. */
function taggedParts(line: string): RegionPart[] {
  const parts: RegionPart[] = [];
  let start = 0;
  let followsText = false;
  for (const { 0: written, 1: slash, 2: tag = '', index } of line.matchAll(TAG)) {
    followsText ||= line.slice(start, index).trim() !== '';
    if (
      followsText &&
      (slash === '' || (line[index - 1] === '`' && line[index + written.length] === '`'))
    )
      continue;
    if (followsText) parts.push({ text: line.slice(start, index) });
    parts.push(slash === '' ? { opens: tag } : { closes: tag });
    start = index + written.length;
    followsText = false;
  }
  return [...parts, { text: start === 0 ? line : line.slice(start).trimStart() }];
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** The first line shares its line with the tag, so its indent says nothing. */
function dedented(lines: string[]): string[] {
  const indent = indentOf(lines.find((line, index) => index > 0 && line.trim() !== '') ?? '');
  return lines.map((line) => line.slice(Math.min(indent, indentOf(line))));
}
