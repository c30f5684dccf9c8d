/** A fence may open after the marks of a quote or an item, or after a plan's tag. */
const OPENING =
  /^([\s>]*(?:(?:[-*+]|\d+[.)]) +)?)(?:<[a-z_]+>\s*)*(`{3,}(?=[^`]*$)|~{3,}(?!.*~))(.*)/;
const CLOSING = /^[\s>]*(`{3,}|~{3,})\s*(?:<\/.*)?$/;
const HEADING = /^#{2,6} /;

export interface FencedCode {
  language: string;
  /** As in `ts title="src/a.ts"`; empty if there is none. */
  title: string;
  text: string;
  /** The line of its closing marks. */
  endLine: number;
}

/**
 * The fences of a document, by the line that opens each. Markdown's own rule sees none under a tag,
 * and lets one that is never closed hide the rest of the spec. Here that one ends at the next heading.
 */
export function fencesOf(lines: readonly string[], firstLine: number): Map<number, FencedCode> {
  const fences = new Map<number, FencedCode>();
  const neverClosed = new Set<string>();
  const firstFrom = (start: number, test: (line: string) => boolean): number => {
    let at = start;
    while (at < lines.length && !test(lines[at] ?? '')) at++;
    return at;
  };
  for (let at = 0; at < lines.length; at++) {
    const [, prefix = '', marks, info = ''] = OPENING.exec(lines[at] ?? '') ?? [];
    if (marks === undefined) continue;
    const closes = (line: string): boolean => CLOSING.exec(line)?.[1]?.startsWith(marks) === true;
    let end = neverClosed.has(marks) ? lines.length : firstFrom(at + 1, closes);
    if (end === lines.length) {
      neverClosed.add(marks);
      end = firstFrom(at + 1, (line) => HEADING.test(line));
    }
    const indent = new RegExp(`^[ \\t${prefix.includes('>') ? '>' : ''}]{0,${prefix.length}}`);
    const code = lines.slice(at + 1, end).map((line) => `${line.replace(indent, '')}\n`);
    const last = neverClosed.has(marks) ? end - 1 : end;
    const language = /[\w+#-]+/.exec(info)?.[0].toLowerCase() ?? '';
    const title = /\b(?:title|file(?:name)?)=["']?([^\s"']+)/.exec(info)?.[1] ?? '';
    fences.set(firstLine + at, { language, title, text: code.join(''), endLine: firstLine + last });
    at = last;
  }
  return fences;
}
