import { stripVTControlCharacters } from 'node:util';
import { readFrontMatter } from './front-matter.js';
import { type Block, blocksOf } from './markdown/blocks.js';
import { lineCounter, splitAtCode } from './markdown/code-spans.js';
import { regionsOf } from './markdown/regions.js';
import { stepsOf } from './reading/index.js';
import type { Code, SpecDocument } from './spec.js';
import { isFinished } from './status.js';

const MAX_NAMES = 100_000;
const IGNORE_MARKER = /<!--\s*pre-gauntlet-ignore(?![\w-])/;
/** Copying or scaffolding, of a project or into a folder. */
const BRINGS_IN_PROJECT =
  /\b(copy|copying|clone|cloning|vendor|vendoring|lift|scaffold|bootstrap)\b[^\n]{0,60}(\b(project|repo|repository|codebase|library|upstream)\b|\b(to|into|under|in) `?[\w./-]{1,80}\/(?![\w.]))|\b(import|initiali[sz]e) (\S{1,40} ){0,4}(project|repo|repository|codebase)\b/i;

export function readDocument(path: string, saved: string): Omit<SpecDocument, 'docType'> {
  const text = stripVTControlCharacters(saved)
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/[\u00A0\u2007\u202F]/g, ' ');
  const readable = withinNameLimit(text);
  const lines = readable.split('\n');
  const frontMatter = readFrontMatter(lines);
  const body = lines.slice(frontMatter.length);
  const { blocks, tasks } = blocksOf(regionsOf(body, frontMatter.length + 1));
  return {
    path,
    text,
    lines,
    keyLines: new Map(frontMatter.fields.map(({ key, line }) => [key, line])),
    lastLineRead: readable.length < text.length ? lines.length : null,
    frontMatter: frontMatter.values,
    ...stepsOf(frontMatter.fields, blocks),
    bringsInProject: BRINGS_IN_PROJECT.test(text),
    tasks,
    codeSpans: blocks.flatMap(codeSpansOf),
    codeBlocks: blocks
      .filter((block) => block.kind === 'fence')
      .map((fence) => ({ ...codeIn(fence, fence.line, fence.text), language: fence.language })),
    ignoredLines: ignoredLinesOf(lines),
    finishedByStatus: isFinished(frontMatter.values.status, body),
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

function codeIn(block: Block, line: number, text: string): Code {
  return { line, text, ticked: block.kind !== 'heading' && block.task?.ticked === true };
}

function codeSpansOf(block: Block): Code[] {
  if (block.kind === 'fence') return [];
  return (block.kind === 'row' ? block.cells : [block.text]).flatMap((text) => {
    const lineAt = lineCounter(text, block.line);
    return splitAtCode(text)
      .filter((piece) => piece.isCode)
      .map((piece) => codeIn(block, lineAt(piece.offset), piece.text.trim()));
  });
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
