import { parseDocument } from 'yaml';
import * as z from 'zod/mini';
import type { SpecDocument } from './spec.js';

const MAX_YAML_LENGTH = 50_000;
const MAX_LINE_LENGTH = 1000;
const MAX_BRACKETS = 300;
const MAX_SALVAGED_KEYS = 200;
const KEY_LINE = /^([\w-]+) *:(.*)$/;
/** U+FFFD is what a curly quote becomes when it was saved as Windows-1252. */
const QUOTED = /^["'“‘\uFFFD](.*)["'”’\uFFFD]$/s;
const CURLY_QUOTED = /^[“‘\uFFFD](.*)[”’\uFFFD]$/s;

const mapSchema = z.record(z.string(), z.unknown());

export interface FrontMatter {
  values: Record<string, unknown>;
  fields: Field[];
  /** How many of the document's lines it takes, with its fences. */
  length: number;
}

/** A top-level key with the lines that belong to it, the key's own first. */
export interface Field {
  key: string;
  line: number;
  lines: string[];
}

export function readFrontMatter(lines: readonly string[]): FrontMatter {
  const { start, end, length } = locate(lines);
  if (length === 0) return { values: {}, fields: [], length };
  const block = lines.slice(start, end);
  const fields = fieldsOf(block, start + 1);
  const values =
    parseMap(block) ??
    Object.fromEntries(fields.slice(0, MAX_SALVAGED_KEYS).map((f) => [f.key, salvage(f)]));
  return { values, fields, length };
}

function locate(lines: readonly string[]): { start: number; end: number; length: number } {
  const start = lines.findIndex((line) => line.trim() !== '') + 1;
  const firstFrom = (from: number, test: (line: string, index: number) => boolean): number => {
    const found = lines.findIndex((line, index) => index >= from && test(line, index));
    return found === -1 ? lines.length : found;
  };
  const firstKey = lines[firstFrom(start, (line) => !/^\s*(#|$)/.test(line))] ?? '';
  if (lines[start - 1]?.trim() !== '---' || !KEY_LINE.test(firstKey)) {
    return { start: 0, end: 0, length: 0 };
  }
  const fence = firstFrom(start, (line) => /^(-{3,}|\.{3})$/.test(line.trimEnd()));
  // Without its closing fence, the block must not swallow the text up to the next rule.
  const prose = firstFrom(start, (line, index) => isBodyText(line, lines[index - 1] ?? ''));
  if (fence < prose) return { start, end: fence, length: fence + 1 };
  const end = lines.findLastIndex((line, index) => index < prose && !/^(#|$)/.test(line)) + 1;
  return { start, end, length: end };
}

/** After a gap or a heading, a line that is neither a key, nor indented, nor a comment. */
function isBodyText(line: string, before: string): boolean {
  return /^(#|\s*$)/.test(before) && !/^(\s|$|#|---|\.{3})/.test(line) && !KEY_LINE.test(line);
}

function fieldsOf(block: readonly string[], firstLine: number): Field[] {
  const fields: Field[] = [];
  block.forEach((text, index) => {
    const key = KEY_LINE.exec(text)?.[1];
    if (key === undefined) fields.at(-1)?.lines.push(text);
    else fields.push({ key, line: firstLine + index, lines: [text] });
  });
  return fields;
}

function parseMap(lines: readonly string[]): Record<string, unknown> | undefined {
  const text = lines.join('\n');
  if (!isModest(text)) return undefined;
  try {
    const yaml = parseDocument(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' });
    if (yaml.errors.length > 0) return undefined;
    return mapSchema.parse(yaml.toJS({ maxAliasCount: 0, reviver: withoutCurlyQuotes }));
  } catch {
    return undefined;
  }
}

/** Deep nesting overflows the YAML parser's stack, which can end the whole process. */
function isModest(yaml: string): boolean {
  return (
    yaml.length <= MAX_YAML_LENGTH &&
    yaml.split(/[[{]/).length <= MAX_BRACKETS &&
    yaml.split('\n').every((line) => line.length <= MAX_LINE_LENGTH)
  );
}

function withoutCurlyQuotes(_key: unknown, value: unknown): unknown {
  return typeof value === 'string' ? value.replace(CURLY_QUOTED, '$1') : value;
}

/** The value of one key of a broken block: as YAML if that key is sound, else as it looks. */
function salvage({ key, lines }: Field): unknown {
  const sound = parseMap(lines);
  if (sound) return sound[key];
  const [first = '', ...rest] = lines.map((line) => line.trim());
  const value = first.slice(first.indexOf(':') + 1).trim();
  const bare = (text: string): string => text.trim().replace(QUOTED, '$1');
  if (value.startsWith('[')) {
    const items = [value.slice(1), ...rest].join(' ').trim().replace(/\]$/, '');
    return items.split(',').map(bare).filter(Boolean);
  }
  if (value !== '') return bare(value);
  return rest.filter((line) => line.startsWith('- ')).map((line) => bare(line.slice(2)));
}

/** A key that has one value, with its line. */
export function textField(
  { frontMatter, keyLines }: SpecDocument,
  key: string,
): { text: string; line: number } | undefined {
  const value = frontMatter[key];
  const text = typeof value === 'string' ? value.trim() : '';
  return text === '' ? undefined : { text, line: keyLines.get(key) ?? 1 };
}
