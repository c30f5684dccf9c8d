import { diffArrays } from 'diff';
import { tokensOf } from '../../code/tokens.js';

/** A diff takes quadratic time in the number of edits. */
const MAX_EDITS = 1000;

const INLINE_LIST = /^( *)(\S[^[\n]*\[)([^[\]{}()\n]+)\];?$/gm;
const IMPORT = /^(import|from|use|using) /;
const REGISTERS_MODULE =
  /^(export (type )?[*{].* from |export ['"]|(pub(\(\w+\))? )?mod \w+;|pub use )/;
const CLOSER = /^([)\]}]|<\/|\/?>)/;
/** A line that opens a list, and one that opens a table of names. */
const OPENS_LIST = /(\[|\]\S*\{|\barray\()$/;
const OPENS_TABLE = /[=:] ?\{$/;
const NAMED_ENTRY = /^(["']?[\w/-]+["']?: )?[A-Za-z_][\w.]*(?<!true|false|null)$/;
/** What entries side by side share: `app` of `app.get("/a")`, a menu's tag, or a list's dash. */
const KIND = /^\w+(?=[\w.:>-]*[( ]["'])|^<([A-Z]\w*|\w+-[\w-]+|li|option)\b|^-(?= \S+$)/;

interface Line {
  indent: number;
  text: string;
}

/** The lines of code, with each item of a one-line list on its own. */
function linesOf(path: string, text: string): Line[] {
  return text
    .replaceAll('\r', '')
    .replaceAll('\t', '    ')
    .replace(INLINE_LIST, (_, indent: string, opening: string, items: string) =>
      [indent + opening, ...items.split(',')].join(`\n${indent}  `),
    )
    .split('\n')
    .filter((line) => tokensOf(path, line).length > 0)
    .map((line) => ({ indent: line.search(/\S/), text: line.trim().replace(/,$/, '') }));
}

/** Whether a run of lines holds only whole entries, each of a list or beside one of its kind. */
function areEntries(run: Line[], above: Line[], below: Line[]): boolean {
  const indent = Math.min(...run.map((line) => line.indent));
  const isPeer = (line: Line): boolean => line.indent <= indent && !CLOSER.test(line.text);
  const parent = above.findLast((line) => line.indent < indent)?.text ?? '';
  const kinds = [above.findLast(isPeer), below.find(isPeer)].map(
    (line) => line?.indent === indent && KIND.exec(line.text)?.[0],
  );
  const isEntry = ({ text }: Line): boolean =>
    REGISTERS_MODULE.test(text) ||
    OPENS_LIST.test(parent) ||
    (OPENS_TABLE.test(parent) && NAMED_ENTRY.test(text)) ||
    kinds.includes(KIND.exec(text)?.[0] ?? '');
  const heads = run.filter(isPeer);
  return heads.length > 0 && heads.every(isEntry);
}

/** How many lines a change adds and takes, if all are entries of lists or imports for them. */
export function changedEntries(
  path: string,
  before: string,
  after: string,
): { added: number; taken: number } | null {
  const runs = diffArrays(linesOf(path, before), linesOf(path, after), {
    comparator: (one, other) => one.text === other.text,
    maxEditLength: MAX_EDITS,
  });
  if (!runs) return null;
  const kept = (some: typeof runs): Line[] =>
    some.flatMap(({ added, removed, value }) => (added || removed ? [] : value));
  const count = { added: 0, taken: 0 };
  for (const [at, { added, removed, value }] of runs.entries()) {
    if (!(added || removed) || value.every(({ text }) => IMPORT.test(text))) continue;
    if (!areEntries(value, kept(runs.slice(0, at)), kept(runs.slice(at)))) return null;
    count[added ? 'added' : 'taken'] += value.length;
  }
  return count;
}
