/** The tags of a GSD plan. It is not XML: only these names count, and only outside fences. */
const PLAN_TAGS =
  'objective|execution_context|context|interfaces|tasks|task|name|files|read_first|action|behavior|verify|automated|acceptance_criteria|done|verification|success_criteria|threat_model|output';
const OPENING = new RegExp(`^<(${PLAN_TAGS})(?: [^<>]*)?>`);
const CLOSING = new RegExp(`^</(${PLAN_TAGS})>$`);
const FENCE = /^(`{3,}|~{3,}(?!~))([^`]*)$/;

export const COMMENT_TAG = 'comment';

/** A run of lines that is Markdown by itself. */
export interface Region {
  /** The innermost plan tag around it. */
  tag: string | null;
  line: number;
  text: string;
}

/** Cuts a document at its plan tags, whose indented bodies Markdown would take for code. */
export function regionsOf(lines: readonly string[], firstLine: number): Region[] {
  const runs: { tag: string | null; line: number; lines: string[] }[] = [];
  const open: string[] = [];
  let fence: string | null = null;
  let cut = true;
  lines.forEach((raw, index) => {
    const { opened, text, closed } =
      fence === null
        ? (splitComment(raw, open.at(-1) === COMMENT_TAG) ?? splitTags(raw))
        : untagged(raw);
    fence = fenceAfter(text, fence);
    for (const tag of opened) open.push(tag);
    if (cut || opened.length > 0) {
      runs.push({ tag: open.at(-1) ?? null, line: firstLine + index, lines: [] });
    }
    runs.at(-1)?.lines.push(text);
    open.length = Math.max(0, open.length - closed);
    cut = closed > 0;
  });
  return runs.map(({ tag, line, lines: body }) => ({
    tag,
    line,
    text: (tag === null ? body : dedented(body)).join('\n'),
  }));
}

interface TaggedLine {
  opened: string[];
  text: string;
  closed: number;
}

function untagged(text: string): TaggedLine {
  return { opened: [], text, closed: 0 };
}

/** A comment of several lines counts as a tag, since it may hold whole lists. */
function splitComment(line: string, isOpen: boolean): TaggedLine | null {
  const closes = line.includes('-->');
  if (isOpen) return { opened: [], text: line, closed: closes ? 1 : 0 };
  if (closes || !line.trimStart().startsWith('<!--')) return null;
  return { opened: [COMMENT_TAG], text: line.trimStart().slice('<!--'.length), closed: 0 };
}

function splitTags(line: string): TaggedLine {
  const opened: string[] = [];
  let closed = 0;
  let text = line.trim();
  for (let match; (match = OPENING.exec(text)); text = text.slice(match[0].length).trimStart()) {
    opened.push(match[1] ?? '');
  }
  while (text.endsWith('>') && CLOSING.test(text.slice(text.lastIndexOf('<')))) {
    text = text.slice(0, text.lastIndexOf('<')).trimEnd();
    closed++;
  }
  if (opened.length > 0) return { opened, text, closed };
  return closed > 0 ? { opened, text: ' '.repeat(indentOf(line)) + text, closed } : untagged(line);
}

function fenceAfter(line: string, fence: string | null): string | null {
  const [, marks, info] = FENCE.exec(line.trim()) ?? [];
  if (marks === undefined) return fence;
  if (fence === null) return marks;
  return marks.startsWith(fence) && info === '' ? null : fence;
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** The first line shares its line with the tag, so its indent says nothing. */
function dedented(lines: string[]): string[] {
  const indent = indentOf(lines.find((line, index) => index > 0 && line.trim() !== '') ?? '');
  return lines.map((line) => line.slice(Math.min(indent, indentOf(line))));
}
