import { stripVTControlCharacters } from 'node:util';
import { readFrontMatter } from './front-matter.js';
import { blocksOf } from './markdown/blocks.js';
import { splitAtCode } from './markdown/code-spans.js';
import { numberedTasksOf } from './numbered-tasks.js';
import { readBlocks } from './reading/index.js';
import type { SpecDocument } from './spec.js';
import { statusOf } from './status.js';

const MAX_NAMES = 100_000;
const IGNORE_MARKER = /<!--\s*pre-gauntlet-ignore(?![\w-])/;
/** A joiner means something only between letters of some scripts, or between emoji. */
const INVISIBLE =
  /[\u00AD\u061C\u200B\u200E\u200F\u202A-\u202E\u2060-\u2069\uFEFF]|(?<![^\n -~])[\u200C\u200D]/g;

export function readDocument(path: string, saved: string): Omit<SpecDocument, 'docType'> {
  const text = stripVTControlCharacters(saved)
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/[\u00A0\u2007\u202F]/g, ' ');
  const readable = withinNameLimit(text);
  const lines = readable.replace(INVISIBLE, '').split('\n');
  const frontMatter = readFrontMatter(lines);
  const body = lines.slice(frontMatter.length);
  const { blocks, tasks } = blocksOf(body, frontMatter.length + 1);
  const read = readBlocks(frontMatter.fields, blocks);
  return {
    path,
    text,
    lines,
    keyLines: new Map(frontMatter.fields.map(({ key, line }) => [key, line])),
    lastLineRead: readable.length < text.length ? lines.length : null,
    frontMatter: frontMatter.values,
    ...read,
    tasks,
    ...numberedTasksOf(blocks, tasks, read.passages, lines.length),
    ignoredLines: ignoredLinesOf(lines),
    status: statusOf(frontMatter.values.status, lines, frontMatter.length, blocks),
  };
}

/** A real spec of the largest size has a fraction of these. Reading more would exhaust memory. */
function withinNameLimit(text: string): string {
  let count = 0;
  for (const { index } of text.matchAll(/[^\s.]\.[a-z]|\/\w+\s/gi)) {
    if (++count > MAX_NAMES) return text.slice(0, text.lastIndexOf(' ', index) + 1 || index);
  }
  return text;
}

/** A marker on a line of its own covers the next line of text; after text, it covers that line. */
function ignoredLinesOf(lines: readonly string[]): Set<number> {
  const ignored = new Set<number>();
  let pending = false;
  lines.forEach((line, index) => {
    if (line.trim() === '') return;
    const marked =
      IGNORE_MARKER.test(line) &&
      splitAtCode(line).some((piece) => !piece.isCode && IGNORE_MARKER.test(piece.text));
    if (pending || marked) ignored.add(index + 1);
    pending = marked && /^[\s>*-]*<!--/.test(line) && line.trimEnd().endsWith('-->');
  });
  return ignored;
}
