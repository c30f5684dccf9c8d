import { closerOfNested, type FenceLine } from './nesting.js';

/** A fence may open after the marks of a quote or an item, or after a plan's tag. */
const OPENING =
  /^([\s>]*(?:(?:[-*+]|\d+[.)]) +)?)(?:<[a-z_]+>\s*)*(`{3,}(?=[^`]*$)|~{3,}(?!.*~))(.*)/;
const CLOSING = /^[\s>]*(`{3,}|~{3,})\s*(?:<\/.*)?$/;
const HEADING = /^#{2,6} /;
const PRE = /<pre(?: [^<>]*)?>/i;
const PRE_END = /<\/pre>/i;
/** What may stand before a `<pre>` that has its line to itself. */
const BEFORE_PRE = /^([\s>]*(?:(?:[-*+]|\d+[.)]) +)?)(?:<[^<>]*>\s*)*$/;

export interface FencedCode {
  language: string;
  /** As in `ts title="src/a.ts"`; empty if there is none. */
  title: string;
  text: string;
  /** The line on which its text starts. */
  textLine: number;
  /** The line of its closing marks. */
  endLine: number;
}

/**
 * The fences and `<pre>` blocks of a document, by the line that opens each. Markdown's own rule sees
 * no fence under a tag, and lets one that is never closed hide the rest of the spec. Here that one
 * ends at the next heading.
 */
export function fencesOf(lines: readonly string[], firstLine: number): Map<number, FencedCode> {
  const fences = new Map<number, FencedCode>();
  const fenceLines = lines.flatMap(fenceLineOf);
  const places = new Map(fenceLines.map(({ at }, place) => [at, place]));
  const neverClosed = new Set<string>();
  const firstFrom = (start: number, test: (line: string) => boolean): number => {
    let at = start;
    while (at < lines.length && !test(lines[at] ?? '')) at++;
    return at;
  };
  const endOf = (
    marks: string,
    start: number,
    closes: (line: string) => boolean,
  ): number | null => {
    const end = neverClosed.has(marks) ? lines.length : firstFrom(start, closes);
    if (end < lines.length) return end;
    neverClosed.add(marks);
    return null;
  };

  function addFence(at: number, place: number): number {
    const [, prefix = '', marks = '', info = ''] = OPENING.exec(lines[at] ?? '') ?? [];
    const closes = (line: string): boolean => CLOSING.exec(line)?.[1]?.startsWith(marks) === true;
    const closer = closerOfNested(fenceLines, place)?.at ?? endOf(marks, at + 1, closes);
    const end = closer ?? firstFrom(at + 1, (line) => HEADING.test(line));
    const last = closer ?? end - 1;
    fences.set(firstLine + at, {
      language: languageIn(info),
      title: /\b(?:title|file(?:name)?)=["']?([^\s"']+)/.exec(info)?.[1] ?? '',
      text: dedented(lines.slice(at + 1, end), prefix),
      textLine: firstLine + at + 1,
      endLine: firstLine + last,
    });
    return last;
  }

  function addPre(at: number): number {
    const [before = '', after] = lines[at]?.split(PRE, 2) ?? [];
    const isMentioned = after === undefined || before.split('`').length % 2 === 0;
    const prefix = BEFORE_PRE.exec(before)?.[1];
    // After words, the tag starts a block only at the end of its line.
    if (isMentioned || (prefix === undefined && !/^(<code[^<>]*>)?\s*$/.test(after))) return at;
    const end = endOf('<pre>', at, (line) => PRE_END.test(line));
    if (end === null) return at;
    const start = prefix === undefined ? at + 1 : at;
    const body = [...(start === at ? [after] : []), ...lines.slice(at + 1, end + 1)];
    const [text = ''] = dedented(body, prefix ?? '').split(PRE_END, 1);
    fences.set(firstLine + start, {
      language: 'text',
      title: '',
      text: text.replace(/<\/?(?:code|samp)(?: [^<>]*)?>/gi, ''),
      textLine: firstLine + start,
      endLine: firstLine + end,
    });
    return end;
  }

  for (let at = 0; at < lines.length; at++) {
    const place = places.get(at);
    at = place === undefined ? addPre(at) : addFence(at, place);
  }
  return fences;
}

function fenceLineOf(line: string, at: number, lines: readonly string[]): FenceLine | [] {
  const [, prefix = '', marks, info = ''] = OPENING.exec(line) ?? [];
  if (marks === undefined) return [];
  const [above = '', below = ''] = [lines[at - 1]?.trim(), lines[at + 1]?.trim()];
  return {
    at,
    marks,
    indent: prefix.length,
    language: languageIn(info),
    isBare: CLOSING.test(line),
    leadsText: /^$|^#+ |:\**$/.test(above) && below !== '' && !CLOSING.test(below),
  };
}

function languageIn(info: string): string {
  return /[\w+#-]+/.exec(info)?.[0].toLowerCase() ?? '';
}

/** Without the indent, or the marks of a quote, that stand before the opening line. */
function dedented(code: readonly string[], prefix: string): string {
  const indent = new RegExp(`^[ \\t${prefix.includes('>') ? '>' : ''}]{0,${prefix.length}}`);
  return code.map((line) => `${line.replace(indent, '')}\n`).join('');
}
