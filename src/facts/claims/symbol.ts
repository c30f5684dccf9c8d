import { withTheirMembers } from '../../code/code-index.js';
import { nearestName } from '../../code/nearest.js';
import { tooLarge } from '../../code/skip.js';
import { nearSpelling } from '../../core/spelling.js';
import { wholeWord, wordsOf } from '../../core/words.js';
import { openClaims } from '../code/open-code.js';
import { codeOf, skipOf, versionsOf } from '../code/repository-code.js';
import type { Context } from '../context.js';
import type { CheckedSpec } from '../specs/checked.js';
import { type Claim, type ClaimKind, type LookedUp, type Setting, unknown } from './claim.js';
import { claimsOf } from './resolve.js';

export interface SymbolClaim extends Claim {
  /** As written. */
  text: string;
  /** The file that is said to have it. Without one, any file may. */
  file?: string;
}

export function namedFiles({ references }: CheckedSpec): string[] {
  return [...new Set(references.flatMap(({ path }) => path ?? []))];
}

/** The branch may already do what the spec says, so either version of a file counts. */
export async function versionsOfFile(path: string, { merged, base }: Context): Promise<string[]> {
  const texts = await Promise.all([merged.text(path), base.text(path)]);
  return [...new Set(texts)].filter((text) => text !== undefined);
}

/** Whether any file of code, on base or on the branch, has the word. */
export async function lookUpWord(
  name: string,
  { spec, context }: Setting,
): Promise<LookedUp<null>> {
  for (const code of context.ask(versionsOf)) {
    const holds = await code.holds(name, namedFiles(spec));
    if (holds === null) return unknown('there are too many files to search');
    if (holds) return { is: 'found' };
  }
  return { is: 'absent', lack: null };
}

async function lookUpIn(path: string, name: string, context: Context): Promise<LookedUp<null>> {
  const texts = await versionsOfFile(path, context);
  if (texts.some((text) => wholeWord(name).test(text))) return { is: 'found', path };
  if (texts.length > 0) return { is: 'absent', lack: null, paths: [path] };
  context.ask(skipOf)(...tooLarge(`the lines and names cited in \`${path}\``, path));
  return unknown('its file cannot be read');
}

/** The nearest name that one of these files declares. */
export async function nearestIn(
  name: string,
  paths: string[],
  { ask }: Context,
): Promise<string | null> {
  const sources = await Promise.all(paths.map((path) => ask(codeOf).files.source(path)));
  const definitions = sources.flatMap((it) => withTheirMembers(it?.definitions ?? []));
  return nearestName(
    name,
    definitions.map((it) => it.name),
  );
}

/** A function or a type, in any language. */
export const SYMBOL: ClaimKind<SymbolClaim, null> = {
  noun: 'name',
  lookUp({ name, file }, setting) {
    if (file !== undefined) return lookUpIn(file, name, setting.context);
    // A test target or a script goes by its file's name.
    const path = setting.context.merged.entries.keys().find((it) => it.includes(`/${name}.`));
    return path === undefined ? lookUpWord(name, setting) : { is: 'found', path };
  },
  plannedBy({ at, name, file }, _, { spec, effects }) {
    if (file === undefined) return effects.declares(name);
    // Code for the file shows what the name is to become there, and not that it is new.
    const removal = effects.find('name', 'removes', name, spec);
    const wasMoved = removal?.spec === spec.document.path && removal.line < at.line;
    return wasMoved ? removal : effects.find('name', 'adds', name, spec);
  },
  async assess({ name, file }, _, { spec, context }) {
    if (file === undefined) return { near: await nearestIn(name, namedFiles(spec), context) };
    return { near: nearSpelling(name, wordsOf((await context.merged.text(file)) ?? '')) };
  },
};

export const existingNames = claimsOf(SYMBOL, (spec, context) =>
  openClaims(spec, context, 'exists').map((at) => ({ at, name: at.name, text: at.text })),
);

export const placedNames = claimsOf(SYMBOL, ({ document, references }) => {
  const files = new Map(
    references.map((it) => [`${it.line} ${it.text}`, it.targetPath && it.path]),
  );
  return document.nameClaims().flatMap((at) => {
    const file = at.says === 'in file' && files.get(`${at.line} ${at.files.join()}`);
    return file ? { at, name: at.name, text: at.text, file } : [];
  });
});
