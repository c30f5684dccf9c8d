import { isSourceCode } from '../../core/file-kinds.js';
import { groupBy } from '../../core/group.js';
import { symbolName } from '../grammar/citations.js';
import type { Listing } from '../listing.js';
import type { Block, Fence } from '../markdown/blocks.js';
import type { Item, Step } from '../spec.js';
import { parseFileName } from '../words/file-name.js';
import { filesFor, fitsLanguage, type NamingBlock } from './listing-files.js';
import { cueIn, roleOf, showsNew } from './listing-roles.js';
import { itemOf, type ReadBlock, snippetsOf, textOfBlock } from './snippets.js';

const COMMENT = /^(?:\/\/+|#|--|\/\*+|<!--) *(.{1,300}?) *(?:\*\/|-->)?$/;
/** "// src/a.ts", "// From src/a.ts (line 4):", "# File: a.py". */
const FILE_COMMENT =
  /^[-=─ ]*(?:(?:file|path|in|from|source|add to|new file):? )?`?([^\s`,]+?)`?(?:[:,]? +[^a-z ].*|:\S*)?$/i;
const STATE_COMMENT =
  /^(before|after|old|new|with|to|replace with|change to|becomes)\s*($|[:(—–-])/i;
const DIFF = /^(diff|patch)$/;
const DIFF_FILE = /^(?:---|\+\+\+) (?:[ab]\/)?(\S+\.\w+)/;
/** GSD's tags for what the plan builds on. */
const CONTEXT_TAGS = ['interfaces', 'context'];
const ENTITIES: Partial<Record<string, string>> = { '&lt;': '<', '&gt;': '>', '&amp;': '&' };

const IMPORTS = [
  ['ts', /^import .* from ['"][^'"]+['"];?$/],
  ['python', /^from [\w.]+ import \w+(, \w+)*$/],
  ['rust', /^use \w+::[\w:{}, ]+;$/],
] as const;
const MAY_HOLD_LISTING = /`(import|from|use) |(replace|change) [^`]{0,20}`/i;
const ORDERS_IMPORT = /^$|\b(add|imports?|use|with)( \w+){0,2}$/;
const REPLACES = /(^|[.,:*] |\n)(replace|change)( the (line|text|call))? $/i;

/** Lines of a code block that are for one file, or show one state of it. */
interface ListingPart {
  offset: number;
  lines: string[];
  file: string | null;
  /** Of the comment that starts it. */
  cue: string | null;
}

function fileNamedIn(line: string, language: string): string | null {
  if (DIFF.test(language)) return DIFF_FILE.exec(line)?.[1] ?? null;
  const [, written] = FILE_COMMENT.exec(COMMENT.exec(line)?.[1] ?? '') ?? [];
  const name = written === undefined ? null : parseFileName(written, 'text');
  const [path] = name?.shape === 'file' ? name.paths : [];
  return path !== undefined && fitsLanguage(path, language) ? path : null;
}

/** Cuts a block at each comment that names a file or says "before" or "after", and at each hunk. */
function partsOf(text: string, language: string): ListingPart[] {
  const parts: ListingPart[] = [];
  for (const [offset, line] of text.replace(/\n$/, '').split('\n').entries()) {
    const last = parts.at(-1);
    const file = fileNamedIn(line, language);
    const comment = COMMENT.exec(line.trim())?.[1] ?? '';
    const cue = STATE_COMMENT.exec(comment)?.[1]?.toLowerCase() ?? cueIn(comment);
    // What lies between two hunks is left out, so they are no one piece of code.
    const isHunk = DIFF.test(language) && line.startsWith('@@');
    const isStart =
      isHunk || file !== null || (STATE_COMMENT.test(comment) && !/^(md|markdown)$/.test(language));
    if (last && !isStart) last.lines.push(line);
    else
      parts.push({
        offset,
        lines: [line],
        file: file ?? last?.file ?? null,
        cue: isStart && !isHunk ? cue : null,
      });
  }
  return parts;
}

/** The two sides of a diff. Each keeps its line numbers. */
function sidesOf(listing: Listing): Listing[] {
  const side = (role: Listing['role'], sign: RegExp): Listing => {
    const lines = listing.text.split('\n').map((it) => (sign.test(it) ? it.slice(1) : ''));
    return { ...listing, role, language: '', text: lines.join('\n') };
  };
  return [side('quoted', /^-(?!--)/), side('proposed', /^\+(?!\+\+)|^ /)];
}

function cueOf(naming: NamingBlock | undefined): string {
  const block = naming?.block;
  return block?.kind === 'text' || block?.kind === 'heading' ? cueIn(block.text) : '';
}

function listingsIn(
  fence: Fence,
  item: Item,
  leadItem: Item,
  blocks: NamingBlock[],
  index: number,
): Listing[] {
  const { language, tag } = fence;
  const text = tag === null ? fence.text : fence.text.replace(/&\w+;/g, (it) => ENTITIES[it] ?? it);
  const cue = cueOf(blocks[index - 1]);
  const next = blocks[index + 2]?.block.kind === 'fence' ? cueOf(blocks[index + 1]) : null;
  // "With:" is for the file of the block before it.
  const continues = showsNew(cue) && blocks[index - 2]?.block.kind === 'fence';
  const { files, isNamed } = filesFor({ text, language }, blocks, index - (continues ? 3 : 1));
  const isContext = CONTEXT_TAGS.includes(tag ?? '');

  return partsOf(text, language).flatMap((part) => {
    const own = part.cue === null ? null : roleOf(part.cue, null);
    const inherited = showsNew(part.cue ?? '') ? null : roleOf(cue, next);
    const role = own ?? inherited ?? (isContext ? 'outlined' : 'proposed');
    const listing: Listing = {
      // "Before:" orders nothing, but what it quotes is meant.
      ...(role === 'quoted' && item.mood === 'hypothetical' ? leadItem : item),
      line: fence.line + part.offset,
      endLine: fence.line + part.offset + part.lines.length - 1,
      text: part.lines.join('\n'),
      language,
      role,
      files: part.file !== null ? [part.file] : role === 'outlined' && !isNamed ? [] : files,
      isNamed: isNamed || part.file !== null,
    };
    return DIFF.test(language) ? sidesOf(listing) : listing;
  });
}

function withSteps(blocks: readonly Block[], steps: readonly Step[]): NamingBlock[] {
  const byLine = groupBy(steps, ({ line }) => line);
  return blocks.map((block) => {
    const lines =
      block.kind === 'row' ? [''] : block.kind === 'fence' ? [] : block.text.split('\n');
    return { block, steps: lines.flatMap((_, offset) => byLine.get(block.line + offset) ?? []) };
  });
}

/** A span that is a whole import, or the text in "replace `a` with `b`". */
function listingsAmong(read: ReadBlock, blocks: NamingBlock[], index: number): Listing[] {
  if (!MAY_HOLD_LISTING.test(textOfBlock(read.block))) return [];
  return snippetsOf(read).flatMap(({ line, endLine, mood, cue, task, text, lead }) => {
    const language = IMPORTS.find(([, pattern]) => pattern.test(text))?.[0] ?? '';
    const [before = '', after = ''] = lead.split(`\`${text}\``, 2);
    const isReplaced =
      REPLACES.test(before.slice(-40)) &&
      /^ (with|to|by) `/.test(after) &&
      /[ =(]/.test(text) &&
      symbolName(text) === null;
    if (!isReplaced && (language === '' || !ORDERS_IMPORT.test(cueIn(before)))) return [];
    const { files, isNamed } = filesFor({ text, language }, blocks, index);
    // Of data and settings, a sentence gives the gist and not the text.
    if (isReplaced && !files.every(isSourceCode)) return [];
    const role = isReplaced ? 'quoted' : 'proposed';
    return { line, endLine, mood, cue, task, text, language, role, files, isNamed };
  });
}

/** The code that a document shows, each piece with its file and whether it is quoted or proposed. */
export function listingsOf(read: readonly ReadBlock[], steps: readonly Step[]): Listing[] {
  const blocks = withSteps(
    read.map(({ block }) => block),
    steps,
  );
  // A plan's code often follows its task without being indented under it.
  let task: Item | null = null;
  return read.flatMap((it, index) => {
    const own = itemOf(it);
    task = it.block.kind === 'heading' ? null : own.task ? own : task;
    if (it.block.kind !== 'fence') return listingsAmong(it, blocks, index);
    const item = task && [task.mood, own.mood].includes('done') ? task : own;
    return listingsIn(it.block, item, itemOf(read[index - 1] ?? it), blocks, index);
  });
}
