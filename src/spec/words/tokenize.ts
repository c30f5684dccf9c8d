import { lineCounter, splitAtCode } from '../markdown/code-spans.js';
import { markOf, readChunk, wordOf } from './chunks.js';
import { pathsInCommand } from './commands.js';
import { type FileName, parseFileName, parseLinkTarget } from './file-name.js';
import { isMark, type Token } from './token.js';

/** Thai, Chinese, Japanese and Korean, which put no space between a path and the next word. */
const UNSPACED = '\u0E00-\u0E7F\u3040-\u30FA\u30FC-\u9FFF\uAC00-\uD7AF';
/** Dashes, arrows, symbols and full-width marks. */
const SYMBOLS = '«»\u2014-\u2025\u2190-\u303F\u30FB\uFF00-\uFFEF';

const LINK_TARGET =
  /\]\((?:<([^<>\n]{1,400})>|((?:[^\s()]|\([^\s()]{0,80}\)){1,400}))(?: "[^"\n]{0,200}")?\)/;
const LINK_DEFINITION = /^\[[^\]\n]{1,200}\]: +(\S{1,400})$/m;
const HTML_TARGET = /\b(?:src|href)="([^"\n]{1,400})"/;
/** In quotes, a path may hold spaces. */
const QUOTED_PATH = /"([\w.-]{1,80}\/[^"\n]{1,200}\.\w{1,10})"/;
const BREAKS = /<!--|-->|~~|<br ?\/?>|<\/?(?:code|b|i|em|strong|td|li|summary)>|<\/\w{1,20}>|\n/;
/** A log or deleted text within a line, which says as little as a comment. */
const UNMEANT = /<(?:pre|samp|del|s)>(?=[^]{0,2000}?<\/(?:pre|samp|del|s)>)|<\/(?:pre|samp|del|s)>/;
const ISLANDS = new RegExp(
  [LINK_TARGET, LINK_DEFINITION, HTML_TARGET, QUOTED_PATH, UNMEANT, BREAKS]
    .map((p) => p.source)
    .join('|'),
  'gm',
);
const RUNS = new RegExp(`[${UNSPACED}]+|[${SYMBOLS}]|[^\\s${UNSPACED}${SYMBOLS}]+`, 'g');
/** As symbols, these would cut a path in two. */
const MINUS_IN_WORD = /(?<=\w)[\u2212\uFF0D](?=\w)/g;
const APART = new RegExp(`^[${UNSPACED}${SYMBOLS}]`);
const SYMBOL = new RegExp(`^[${SYMBOLS}]`);
const MAX_LABEL_TOKENS = 30;

/** Markdown text as words, marks, code and file names. */
export function tokenize(text: string, firstLine: number): Token[] {
  const tokens: Token[] = [];
  const lineAt = lineCounter(text, firstLine);
  for (const piece of splitAtCode(text)) {
    if (piece.isCode) tokens.push(readCode(piece.text.trim(), lineAt(piece.offset)));
    else addProse(tokens, straightened(piece.text), (at) => lineAt(piece.offset + at));
  }
  return tokens;
}

/** Keeps the length. U+FFFD was a Windows-1252 quote, dash or space, or a letter within a path. */
function straightened(text: string): string {
  if (!/[‘’“”„\uFFFD]/.test(text)) return text;
  return text
    .replace(/[‘’]|(?<=n)\uFFFD(?=t\b)/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/(?<= )\uFFFD(?= )/g, '—')
    .replace(/\uFFFD(?<!\/\S{0,80})|\uFFFD(?![\w\uFFFD-]{0,80}(\.\w|\/))/g, ' ');
}

function addProse(tokens: Token[], text: string, lineAt: (offset: number) => number): void {
  let start = 0;
  for (const island of text.matchAll(ISLANDS)) {
    addRuns(tokens, text.slice(start, island.index), lineAt(start));
    start = island.index + island[0].length;
    const [written, angled, plain, defined, html, quoted] = island;
    const target = angled ?? plain ?? defined ?? html;
    const line = lineAt(island.index);
    if (target !== undefined) addLink(tokens, target, line, written.startsWith(']'));
    else if (quoted !== undefined) tokens.push(readCode(quoted, line));
    else if (written.startsWith('<br')) tokens.push(markOf('\n', line));
    else if (/^<\/?(pre|samp|del|s)>/.test(written))
      tokens.push({ kind: 'mark', text: written.startsWith('</') ? '-->' : '<!--', line });
    else if (!/^<[\w/]/.test(written)) tokens.push({ kind: 'mark', text: written, line });
  }
  addRuns(tokens, text.slice(start), lineAt(start));
}

function addRuns(tokens: Token[], text: string, line: number): void {
  for (const run of text.replace(MINUS_IN_WORD, '-').match(RUNS) ?? []) {
    if (!APART.test(run)) addChunk(tokens, readChunk(run, line));
    else if (!SYMBOL.test(run)) tokens.push(wordOf(run, line));
    else if (/[—←]/.test(run)) tokens.push(markOf('—', line));
    else if (/[、。]/.test(run)) tokens.push(markOf(run === '、' ? ',' : '.', line));
    else if (/[→⇒➜⟶\uFF01-\uFF5E]/.test(run)) tokens.push(markOf(run.normalize('NFKC'), line));
  }
}

/** Unquoted, "docs/my notes.md" may be one name or two words, so only a file that exists counts. */
function addChunk(tokens: Token[], chunk: Token[]): void {
  const first = chunk[0];
  if (!first) return;
  const last = tokens.at(-1);
  const isSplit =
    last?.kind === 'name' && last.name.shape === 'unsure' && !first.text.includes('/');
  if (isSplit && first.kind === 'name') {
    const text = `${last.text} ${first.text}`;
    const whole: FileName = { ...first.name, paths: [text], form: 'command' };
    const joined: Token = { kind: 'code', line: last.line, text, names: [whole, first.name] };
    tokens.splice(-1, 1, joined, ...chunk.slice(1));
  } else tokens.push(...chunk);
}

/** The target stands for the whole link: its label may be mistyped, or name another project's file. */
function addLink(tokens: Token[], target: string, line: number, hasLabel: boolean): void {
  const recent = hasLabel ? tokens.slice(-MAX_LABEL_TOKENS) : [];
  const opening = recent.findLastIndex((token) => isMark(token, '['));
  const label = opening === -1 ? [] : tokens.splice(opening - recent.length).slice(1);
  if (isMark(tokens.at(-1), '!')) tokens.pop();
  const name = parseLinkTarget(target);
  if (name) tokens.push({ kind: 'name', line, text: target, name });
  else tokens.push(...label.filter(({ kind }) => kind === 'word'));
}

function readCode(text: string, line: number): Token {
  const name = parseFileName(text, 'text');
  if (name && isOnePath(text)) return { kind: 'name', line, text, name };
  // `My Notes/a.md` is told from `node src/a.js` only by which of the two files exists.
  const whole: FileName[] = name?.shape === 'file' ? [{ ...name, form: 'command' }] : [];
  return { kind: 'code', line, text, names: [...whole, ...pathsInCommand(text)] };
}

function isOnePath(code: string): boolean {
  const [first = '', ...rest] = code.replace(/, /g, ',').replace(/#.*/, '').split(/\s+/);
  if (rest.length === 0) return true;
  const startsFolder = /^[^./$~].*\/[^.]+$/.test(first);
  return startsFolder && /\.\w+$/.test(code) && !rest.some((word) => /^-./.test(word));
}
