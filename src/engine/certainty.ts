import { MAX_SEARCHED_FILES } from '../code/files.js';
import { type Correction, isSwap, type Typo, typoIn } from '../core/correction.js';
import { isSourceCode } from '../core/file-kinds.js';
import { endsIn } from '../core/paths.js';
import { textOf } from '../core/ports/repository.js';
import { wholeWord } from '../core/words.js';
import type { Context } from '../facts/context.js';
import type { Item, SpecDocument } from '../spec/spec.js';

/** A file past the usual limit may be the very one that has a name. */
const MAX_SEARCHED_BYTES = 50_000_000;

/** What needs no escaping in a link, a command or a table. */
const PLAIN = /[\p{L}\d_./:@-]/u;

async function untrackedOf({ request }: Context): Promise<string[]> {
  return (await request.workingTree?.uncommitted())?.untracked ?? [];
}

/** The text of every source file, added or not. Null if one is left out. */
async function sourcesOf({ merged, request, ask }: Context): Promise<string[] | null> {
  const paths = merged.entries.keys().filter(isSourceCode);
  const untracked = (await ask(untrackedOf)).filter(isSourceCode);
  if (paths.length + untracked.length > MAX_SEARCHED_FILES) return null;
  const usual = await merged.readAvailable(paths);
  const large = paths.filter((path) => usual.get(path)?.kind === 'too-large');
  const contents = new Map([
    ...usual,
    ...(await merged.read(large, MAX_SEARCHED_BYTES)),
    ...((await request.workingTree?.read(untracked, MAX_SEARCHED_BYTES)) ?? []),
  ]);
  const all = [...contents.values()];
  return all.some(({ kind }) => kind === 'too-large')
    ? null
    : all.flatMap((it) => textOf(it) ?? []);
}

/** The word as a part of any name: `tokn`, `getTokn`, `TOKN_TTL`. */
function inAnyName(word: string): RegExp {
  const [upper, first] = [word.toUpperCase(), word.charAt(0).toUpperCase()];
  return new RegExp(`(?:(?<![a-zA-Z])${word}|${first}${word.slice(1)})(?![a-z])|${upper}(?![A-Z])`);
}

/** What was typed is no word. Without a swap, the other must be one: `openai` is no slip for `openapi`. */
async function isMisspelt(typo: Typo): Promise<boolean> {
  // eslint-disable-next-line no-restricted-syntax -- Only data, which few checks need.
  const { ENGLISH_WORDS } = await import('../core/english.js');
  return !ENGLISH_WORDS.has(typo.typed) && (isSwap(typo) || ENGLISH_WORDS.has(typo.meant));
}

/** Whether what is written means something in English or in this repository. */
async function hasMeaning(
  { written, replacement, kind }: Correction,
  context: Context,
): Promise<boolean> {
  const typo = kind === 'rename' ? null : typoIn(written, replacement);
  if (typo && !(await isMisspelt(typo))) return true;
  if (kind === 'name') {
    const pattern = typo ? inAnyName(typo.typed) : wholeWord(written);
    return (await context.ask(sourcesOf))?.some((text) => pattern.test(text)) ?? true;
  }
  const untracked = await context.ask(untrackedOf);
  if (untracked.some((path) => endsIn(path, written.replace(/^[./@]*\//, '')))) return true;
  const word = typo && inAnyName(typo.typed);
  return (
    word !== null && [...context.merged.entries.keys(), ...untracked].some((it) => word.test(it))
  );
}

/** The paragraph, list item or block of code that holds these lines. */
function passageAt(
  document: SpecDocument,
  { line, endLine }: Pick<Item, 'line' | 'endLine'>,
): string {
  const holders = [...document.passages, ...document.snippets].filter(
    (it) => it.line <= line && line <= it.endLine,
  );
  const first = Math.min(line, ...holders.map((it) => it.line));
  const last = Math.max(endLine, ...holders.map((it) => it.endLine));
  return document.lines.slice(first - 1, last).join('\n');
}

/** The replacement from the part of its path that changes, by which a spec may name it as well. */
function changedEnd({ written, replacement }: Correction): string {
  const old = written.split('/');
  const parts = replacement.split('/');
  return parts.slice(parts.findIndex((part, at) => part !== old[at])).join('/');
}

/**
 * Whether no reader could have meant what is written: it means nothing as it stands, and its author
 * does not tell it apart from the replacement.
 */
export async function isCertain(
  correction: Correction,
  document: SpecDocument,
  at: Pick<Item, 'line' | 'endLine'>,
  context: Context,
): Promise<boolean> {
  const { written, replacement, kind } = correction;
  if (kind === 'line') return true;
  if (Array.from(replacement).some((it) => !PLAIN.test(it) && !written.includes(it))) return false;
  // Whoever names a file's new path anywhere knows of the move.
  const nearby = kind === 'rename' ? document.lines.join('\n') : passageAt(document, at);
  if (wholeWord(changedEnd(correction)).test(nearby.replaceAll(written, ' '))) return false;
  return !(await hasMeaning(correction, context));
}
