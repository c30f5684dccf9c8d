import { MAX_NAME_LENGTH, parseFileName } from './file-name.js';
import { CODE, NAME, type Token } from './token.js';

/** The parts of a word or a path: plain characters, and the brackets that belong in a path. */
const PART = [
  /[^,;()[\]{}"!|]/,
  /\{[^{}]*\}/,
  /\([\w.@-]*\)(?=\/)/,
  /(?<=\/)\(\.+\)/,
  /(?<=[/_-])\[+[^[\]]*\]+/,
  /\[+[^[\]/]*\]+(?=[/_-]|\.\w)/,
  /(?<=\w)\(\)/,
  /(?<=:[\d-]+),(?=\d)/,
];
const WORD_OR_MARK = new RegExp(`((?:${PART.map((part) => part.source).join('|')})+)|.`, 'g');

const WORD_END = 40;
/** Pictures with their joiners, skin tones, flags and keycaps. Digits are such parts too, and stay. */
const EMOJI =
  '(?:[#*\\d](?=\\uFE0F?\\u20E3)|(?![#*\\d])[\\p{ExtPict}\\p{Emoji_Component}\\p{VS}])+';
const EMOJI_AT_ENDS = new RegExp(`^${EMOJI}|${EMOJI}$`, 'gu');
/** GitHub shows `:rocket:` as an emoji. */
const SHORTCODE = /^:[a-z][\w+-]*:$/;
const DASHES = /^(-{1,3}|[—–#]|\/\/|<-+)$/;
const ARROWS = /^(-+>|=>|[→⇒➜⟶])$/;
const EITHER_WAY =
  /^(and|new|create|add|update|modify)\/(or|new|create|add|update|modify|extend)$/i;
const ABBREVIATED = /^(e\.g|i\.e|etc|vs|cf|ex|incl|approx)$/i;

export function markOf(text: string, line: number): Token {
  return { kind: 'mark', line, text: DASHES.test(text) ? '—' : ARROWS.test(text) ? '→' : text };
}

/** The tokens of a run of text without spaces. */
export function readChunk(chunk: string, line: number): Token[] {
  if (chunk.length > MAX_NAME_LENGTH) return [wordOf('…', line)];
  if (/^[a-z]+$/i.test(chunk)) return [wordOf(chunk, line)];
  if (SHORTCODE.test(chunk)) return [];
  if (/^[\w./:-]*[a-z][.:]?$/i.test(chunk)) return readWord(chunk, line, false);
  if (DASHES.test(chunk) || ARROWS.test(chunk)) return [markOf(chunk, line)];
  return Array.from(chunk.matchAll(WORD_OR_MARK)).flatMap((match) => {
    const isCalled = chunk[match.index + match[0].length] === '(' && !chunk.endsWith('(new)');
    return match[1] === undefined ? [markOf(match[0], line)] : readWord(match[1], line, isCalled);
  });
}

function readWord(decorated: string, line: number, isCalled: boolean): Token[] {
  const { core, after } = undecorate(decorated);
  const stops = ABBREVIATED.test(core) ? after.replace('.', '') : after;
  const marks = (stops.match(/[.:?]/g) ?? []).map((mark) => markOf(mark, line));
  if (core === '') return marks;
  if (EITHER_WAY.test(core)) {
    return [...core.split(/(\/)/).map((word) => wordOf(word, line)), ...marks];
  }
  // `Modify:src/a.ts`, without the space.
  const [, label, rest] = /^([a-z]{3,}):\**([\w.]+\/.+)$/i.exec(core) ?? [];
  if (label !== undefined && rest !== undefined) {
    return [wordOf(label, line), markOf(':', line), classify(rest, line, isCalled), ...marks];
  }
  return [classify(core, line, isCalled), ...marks];
}

/** Within emphasis too, as in `**📝 Modify:**`. */
function withoutEmoji(word: string): string {
  return word.replace(/^\*{1,3}(?=[^ -~])/, '').replace(EMOJI_AT_ENDS, '');
}

/** Takes off emphasis, quotes and closing punctuation, but not the stars of a glob. */
function undecorate(word: string): { core: string; after: string } {
  // The pattern for emoji is slow, and few words need it.
  const plain = /[^ -~]/.test(word) ? withoutEmoji(word) : word;
  const opened = plain.replace(/^(\*{2,}(?![*/])|\*(?![*./_-])|'|<(?=http))+/, '');
  let end = opened.length;
  // In `a.py::run_`, the underscore is the symbol's.
  const closers = /:[a-z_]/i.test(opened) ? "*'.:?" : "*_'.:?";
  while (end > 0 && closers.includes(opened.charAt(end - 1))) end--;
  const after = opened.slice(end);
  const core = opened.slice(0, end).replace(/'s$/, '');
  const isGlob = opened === word && /^\.?\*/.test(after) && /[/_-]$/.test(core);
  if (isGlob || /^\.\*$/.test(after)) return { core: `${core}*`, after };
  return { core: after.includes('_') ? core.replace(/^_+/, '') : core, after };
}

function classify(text: string, line: number, isCalled: boolean): Token {
  const name = isCalled && !text.includes('/') ? null : parseFileName(text, 'text');
  if (name) return { kind: 'name', line, text, name };
  return text.endsWith('()') ? { kind: 'code', line, text, names: [] } : wordOf(text, line);
}

export function wordOf(text: string, line: number): Token {
  // Text without spaces can be one endless word, of which only the ends stand beside a name.
  const ends =
    text.length > 2 * WORD_END ? `${text.slice(0, WORD_END)}…${text.slice(-WORD_END)}` : text;
  // A real section sign must not pass for a name.
  const lowerCase = ends.toLowerCase().replaceAll(NAME, '¶').replaceAll(CODE, '¶');
  return { kind: 'word', line, text: lowerCase, capitalized: !text.startsWith(lowerCase[0] ?? '') };
}
