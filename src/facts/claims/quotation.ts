import { withTheirMembers } from '../../code/code-index.js';
import { languageOfListing } from '../../code/languages/index.js';
import type { Definition, Source } from '../../code/model.js';
import { lackedBy, type QuotedLine, quotedLines } from '../../code/quotes.js';
import { tooLarge } from '../../code/skip.js';
import { isProse } from '../../core/file-kinds.js';
import { flatMapAsync } from '../../core/group.js';
import { wordsOf } from '../../core/words.js';
import type { Listing } from '../../spec/listing.js';
import { openListings, pathsOf } from '../code/open-code.js';
import { placeIn } from '../code/proposals.js';
import { codeOf, skipOf } from '../code/repository-code.js';
import type { Context } from '../context.js';
import type { Effects } from '../effects/effects.js';
import type { SpecLine } from '../effects/table.js';
import type { CheckedSpec } from '../specs/checked.js';
import { type Claim, type ClaimKind, type Setting, unknown } from './claim.js';
import { PATH } from './path.js';
import { claimsOf } from './resolve.js';
import { versionsOfFile } from './symbol.js';

/** Code that a spec says is in one of these files. `name` is its first line. */
export interface QuotationClaim extends Claim {
  at: Listing;
  paths: string[];
}

/** Of all those files, on the branch and on base. Null if one cannot be read. */
async function textAt(paths: string[], context: Context): Promise<string | null> {
  const versions = await Promise.all(paths.map((path) => versionsOfFile(path, context)));
  const unread = paths.filter((_, index) => versions[index]?.length === 0);
  for (const path of unread.filter((it) => context.merged.entries.has(it)))
    context.ask(skipOf)(...tooLarge(`what the spec quotes from \`${path}\``, path));
  return paths.length === 0 || unread.length > 0 ? null : versions.flat().join('\n');
}

const NO_FILE = unknown('its file is not known, or cannot be read');

/** An earlier step may write what a later one replaces. */
function writerOf(
  quoted: QuotedLine,
  listing: Listing,
  text: string,
  { spec, effects }: Setting,
): SpecLine | undefined {
  const { document } = spec;
  const isLater = (it: Listing): boolean =>
    it.line >= listing.line && document.listings.includes(it);
  const newName = wordsOf(quoted.text).find(
    (word) => document.newNames.has(word) && !text.includes(word),
  );
  return newName === undefined
    ? effects.proposes((it) => !isLater(it) && lackedBy(it.text, [quoted]).length === 0)
    : effects.find('name', 'adds', newName);
}

const QUOTATION: ClaimKind<QuotationClaim, { lines: QuotedLine[]; text: string }> = {
  noun: 'quotation',
  async lookUp({ at, paths }, { context }) {
    const text = await textAt(paths, context);
    if (text === null) return NO_FILE;
    const lines = lackedBy(text, quotedLines(at.text));
    return lines.length > 0
      ? { is: 'absent', lack: { lines, text }, paths }
      : { is: 'found', path: paths[0] };
  },
  plannedBy({ at }, { lines, text }, setting) {
    const writers = lines.map((it) => writerOf(it, at, text, setting));
    return writers.includes(undefined) ? undefined : writers[0];
  },
  assess: ({ at }, { lines, text }, setting) => ({
    lack: { text, lines: lines.filter((it) => !writerOf(it, at, text, setting)) },
  }),
};

/** What an outline says that its file declares. A lower-case variable may be part of an example. */
function claimedBy(outline: Definition[], real: Source): Definition[] {
  const isWhole = (name?: string): boolean =>
    real.definitions.some((it) => it.name === name && it.shape?.bases.length === 0);
  const passesOnAll = real.imports.some(({ as, reach }) => as === '*' && reach !== 'file');
  return withTheirMembers(outline).filter(({ name, owner, kind, isPrivate }) => {
    if (!/^[\w$]+$/.test(name) || name === 'constructor') return false;
    if (owner !== undefined) return isWhole(owner);
    return !passesOnAll && (kind !== 'value' || isPrivate === false || /^[A-Z\d_]+$/.test(name));
  });
}

/** The declarations that no plan adds to the file either. */
function unplanned(
  definitions: Definition[],
  paths: string[],
  effects: Effects,
): Promise<Definition[]> {
  return flatMapAsync(definitions, async (it) =>
    (await effects.adds(it.name, { paths })) ? [] : [it],
  );
}

/** Of declarations that are copied from a file, only the names must be there. */
const OUTLINE: ClaimKind<QuotationClaim, Definition[]> = {
  noun: 'outline',
  async lookUp({ at, paths }, { context }) {
    const [[path = '', another], language] = [paths, languageOfListing(at)];
    const text = another === undefined && language?.grammar ? await textAt(paths, context) : null;
    if (text === null || !language) return NO_FILE;
    const code = context.ask(codeOf);
    const words = new Set(wordsOf(text));
    const { definitions } = await code.read(at.text, language);
    const isWhole = withTheirMembers(definitions).every(({ name }) => words.has(name));
    const real = !isWhole && (await code.files.source(path));
    const lack = real ? claimedBy(definitions, real).filter(({ name }) => !words.has(name)) : [];
    return lack.length > 0 ? { is: 'absent', lack, paths } : { is: 'found', path };
  },
  plannedBy: async ({ paths }, lack, { effects }) =>
    (await unplanned(lack, paths, effects)).length > 0
      ? undefined
      : effects.adds(lack[0]?.name ?? '', { paths }),
  assess: async ({ paths }, lack, { effects }) => ({ lack: await unplanned(lack, paths, effects) }),
};

function listingsThat(
  role: Listing['role'],
): (spec: CheckedSpec, context: Context) => QuotationClaim[] {
  return (spec, context) =>
    openListings(spec, context, role).map((at) => ({
      at,
      name: at.text.trim().split('\n', 1).join(),
      paths: pathsOf(at.files, spec, context),
    }));
}

export const quotations = claimsOf(QUOTATION, listingsThat('quoted'));
export const outlines = claimsOf(OUTLINE, listingsThat('outlined'));

/** The absent files that outlines are said to come from. */
export const outlinedFiles = claimsOf(PATH, (spec, context) =>
  openListings(spec, context, 'outlined').flatMap((listing) => {
    const mentions = spec.references.filter(({ text }) => text === listing.files.join());
    const absence = mentions[0]?.absence;
    if (!absence?.isLocal || isProse(absence.path)) return [];
    const lead = mentions.findLast(({ line }) => line <= listing.line && line >= listing.line - 3);
    return {
      at: lead ?? placeIn(listing, 1),
      name: absence.path,
      kind: 'file' as const,
      isLocal: true,
    };
  }),
);
