import { isManifest } from '../../core/file-kinds.js';
import { matchGlobs } from '../../core/globs.js';
import { mayFind } from '../../spec/commands/grep.js';
import type { SpecDocument } from '../../spec/spec.js';
import { isMeant } from '../../spec/steps.js';
import { type PlacedSearch, searchesThatMust } from '../commands/searches.js';
import { type Claim, type ClaimKind, unknown } from './claim.js';
import { claimsOf } from './resolve.js';
import { versionsOfFile } from './symbol.js';

type SoughtText = Claim & PlacedSearch;

/** A sentence or a block of code that has the text and names no file may put it in any file. */
function lineWithoutFile(
  { passages, listings, steps, commands }: SpecDocument,
  { search }: SoughtText,
): number | undefined {
  const naming = [...steps, ...commands];
  return [...passages, ...listings.filter(({ files }) => files.length === 0)].find(
    (it) =>
      isMeant(it) &&
      mayFind(search, it.text) &&
      !naming.some(({ line }) => it.line <= line && line <= it.endLine),
  )?.line;
}

/** What a check's `grep` must find. If it is absent, `lack` lists the searched files. */
const SOUGHT_TEXT: ClaimKind<SoughtText, string[]> = {
  noun: 'text',
  async lookUp({ search, paths }, { context }) {
    const matches = paths.map((path) => context.merged.index.endingIn(path));
    if (matches.some((it) => it.length === 0)) return unknown('it reads a folder or a new file');
    const files = matches.flat();
    // A package manager changes these without a step that names them.
    if (files.some(isManifest)) return unknown('a tool may write it');
    const versions = await Promise.all(files.map((path) => versionsOfFile(path, context)));
    if (versions.some((it) => it.length === 0)) return unknown('its file cannot be read');
    return versions.flat().some((text) => mayFind(search, text))
      ? { is: 'found' }
      : { is: 'absent', lack: files, paths: files };
  },
  plannedBy(claim, files, { effects }) {
    const covers = (name: string): boolean =>
      /\/$|\*/.test(name) && files.some(matchGlobs([`**/${name}`]));
    return (
      files.map((path) => effects.writes(path)).find(Boolean) ??
      effects.rows('file').find(({ name }) => covers(name))?.by ??
      effects.search((document) => lineWithoutFile(document, claim))
    );
  },
};

export const soughtTexts = claimsOf(SOUGHT_TEXT, async (spec, context) =>
  (await searchesThatMust('pass', spec, context)).map((it) => ({ ...it, name: it.search.pattern })),
);
