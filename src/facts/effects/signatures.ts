import type { CodeFiles } from '../../code/files.js';
import type { Declared } from '../../code/lookup.js';
import { rootOf } from '../../code/model.js';
import { looksDeclared } from '../../code/scan.js';
import { wholeWord, wordsOf } from '../../core/words.js';
import { mayBe } from './declares.js';
import type { Effects } from './effects.js';
import type { SpecLine } from './table.js';

/** The proposed code for a file that has such a line. Lines are trimmed. */
function lineFor(
  path: string,
  effects: Effects,
  test: (line: string) => boolean,
): SpecLine | undefined {
  return effects.proposes(
    ({ files, text }) => files.some((file) => mayBe(file, path)) && linesOf(text).some(test),
  );
}

function linesOf(text = ''): string[] {
  return text.split('\n').map((line) => line.trim());
}

const IMPORTS = /^(import|from|(pub )?use|export (type )?\{)\s/;

/** A plan's code gives the type another base, or takes one of its name from elsewhere. */
export async function replacesType(
  { path, planned, definition: { name, line } }: Declared,
  effects: Effects,
  files: CodeFiles,
): Promise<SpecLine | undefined> {
  if (name === '' || planned || !effects.writes(path)) return undefined;
  const lines = linesOf(await files.text(path));
  const word = wholeWord(name);
  const head = new Set(wordsOf(lines.slice(line - 1).find((it) => word.test(it)) ?? ''));
  const hasNewBase = (it: string): boolean =>
    looksDeclared(it, name) &&
    wordsOf(it.replace(/(\{|\/\/|#).*/, '')).some((one) => /^[A-Z]/.test(one) && !head.has(one));
  const usesTrait = (it: string): boolean => path.endsWith('.php') && /^use [\w, ]+[;{]/.test(it);
  return lineFor(
    path,
    effects,
    (it) =>
      !lines.includes(it) &&
      ((word.test(it) && (IMPORTS.test(it) || it === `${name},` || hasNewBase(it))) ||
        usesTrait(it)),
  );
}

/** A plan changes the file of a union. A new choice is one line, which need not show any name that is known. */
export function widensUnion(
  { path, definition }: Declared,
  effects: Effects,
): SpecLine | undefined {
  const type = definition.value && rootOf(definition.value);
  const shape = type?.kind === 'inline' ? type.shape : definition.shape;
  return shape?.isUnion ? effects.writes(path) : undefined;
}

/** A plan's code gives the function or the field another head, so it may take or give something else. */
export async function changesSignature(
  { path, definition: { name, line, signature } }: Declared,
  effects: Effects,
  files: CodeFiles,
): Promise<SpecLine | undefined> {
  if (!effects.writes(path)) return undefined;
  const lines = linesOf(await files.text(path));
  const word = wholeWord(name);
  const [head = ''] = lines.slice(line - 1).filter((it) => word.test(it));
  const upToName = head.slice(0, head.search(word) + name.length + 1);
  const isNewHead = (it: string): boolean =>
    word.test(it) && (it.startsWith(upToName) || looksDeclared(it, name)) && !lines.includes(it);
  // A diff may show a long list of parameters without the name before it.
  const names = signature?.parameters.map((it) => it.name) ?? [];
  const parameters = lines
    .slice(line, line + names.length + 1)
    .filter((it) => it.endsWith(',') && names.some((one) => wholeWord(one).test(it)));
  return lineFor(path, effects, (it) => isNewHead(it) || parameters.includes(it));
}
