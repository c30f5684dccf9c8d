import { withTheirMembers } from '../../code/code-index.js';
import { isAnyGenerated } from '../../code/generated.js';
import { languageOfListing } from '../../code/languages/index.js';
import type { Definition, Source } from '../../code/model.js';
import { nearestName } from '../../code/nearest.js';
import { lackedBy, nearestLine, quotedLines } from '../../code/quotes.js';
import { tooLarge } from '../../code/skip.js';
import { isProse } from '../../core/file-kinds.js';
import { flatMapAsync } from '../../core/group.js';
import { counted } from '../../core/wording.js';
import { wordsOf } from '../../core/words.js';
import { openListings, pathsOf } from '../../facts/code/open-code.js';
import { placeIn } from '../../facts/code/proposals.js';
import { codeOf, skipOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { plannedOf } from '../../facts/effects/effects.js';
import { suggestionsFor } from '../../facts/git/suggestions.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import type { Listing } from '../../spec/listing.js';
import { lineEvidence } from '../evidence.js';
import { eachSpec, type Finding, type Rule } from '../rule.js';
import { listed, remedyWith } from './wording.js';

interface Quotation {
  listing: Listing;
  paths: string[];
  /** Of all those files, on the branch and on base. */
  text: string;
}

async function textAt(paths: string[], { merged, base, ask }: Context): Promise<string[] | null> {
  const versions = await Promise.all(
    paths.map((path) => Promise.all([merged.text(path), base.text(path)])),
  );
  const unread = paths.filter((_, index) => versions[index]?.every((it) => it === undefined));
  for (const path of unread.filter((it) => merged.entries.has(it)))
    ask(skipOf)(...tooLarge(`what the spec quotes from \`${path}\``, path));
  if (unread.length > 0) return null;
  return [...new Set(versions.flat())].flatMap((text) => text ?? []);
}

async function misquoted(
  { listing, paths, text }: Quotation,
  spec: CheckedSpec,
  context: Context,
): Promise<Finding[]> {
  const lines = quotedLines(listing.text);
  const own = lackedBy(text, lines);
  if (own.length === 0) return [];
  // An earlier step may write what a later one replaces.
  const earlier = context
    .ask(plannedOf)(spec)
    .documents.flatMap((document) =>
      document.listings.filter(
        ({ role, line }) =>
          role === 'proposed' && (document !== spec.document || line < listing.line),
      ),
    );
  const holdsNewName = (line: string): boolean =>
    wordsOf(line).some((word) => spec.document.newNames.has(word) && !text.includes(word));
  const lacked = lackedBy(earlier.map((it) => it.text).join('\n'), own).filter(
    (it) => !holdsNewName(it.text),
  );
  const [first] = lacked;
  if (!first) return [];
  const candidates = await Promise.all(
    paths.map(async (path) => {
      const now = (await context.merged.text(path)) ?? '';
      return { path, near: nearestLine(now, first.text), misses: lackedBy(now, lines).length };
    }),
  );
  const [{ path, near } = { path: '', near: null }] = candidates.sort(
    (a, b) => a.misses - b.misses || (a.near?.edits ?? 1e3) - (b.near?.edits ?? 1e3),
  );
  const others = paths.length > 1 ? ', nor does another file of its task' : '';
  return [
    {
      at: placeIn(listing, first.line),
      subject: first.text,
      path,
      fingerprint: path,
      title: `The quoted code is not in \`${path}\``,
      message: `\`${path}\` does not have \`${first.text}\`${others}. It lacks ${lacked.length} of ${counted(lines.length, 'quoted line')}.`,
      remedy: 'Read the file again, and quote what it says now.',
      suggestion: near?.text,
      evidence: near ? [lineEvidence(path, near.line, near.text)] : [],
    },
  ];
}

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

async function misoutlined(
  { listing, paths, text }: Quotation,
  spec: CheckedSpec,
  context: Context,
): Promise<Finding[]> {
  const [path, another] = paths;
  const language = languageOfListing(listing);
  if (path === undefined || another !== undefined || !language) return [];
  const code = context.ask(codeOf);
  const words = new Set(wordsOf(text));
  const { definitions } = await code.read(listing.text, language);
  if (withTheirMembers(definitions).every(({ name }) => words.has(name))) return [];
  const real = await code.files.source(path);
  if (!real) return [];
  const unknown = claimedBy(definitions, real).filter(({ name }) => !words.has(name));
  const absent = await flatMapAsync(unknown, async (it) =>
    (await context.ask(plannedOf)(spec).adds(it.name, { paths })) ? [] : [it],
  );
  const [first] = absent;
  if (!first) return [];
  const { name, line, owner } = first;
  const beside = withTheirMembers(real.definitions).filter((it) => it.owner === owner);
  const suggestion = nearestName(
    name,
    beside.map((it) => it.name),
  );
  const homes = owner ? [] : ((await code.declarations(name)) ?? []).map((it) => it.path);
  const elsewhere = homes.length > 0 ? ` \`${name}\` is declared in ${listed(homes)}.` : '';
  return [
    {
      at: placeIn(listing, line),
      subject: name,
      path,
      fingerprint: path,
      title: `\`${name}\` is not in \`${path}\``,
      message: `The spec copies declarations from \`${path}\`, which lacks ${listed(absent.map((it) => it.name))}.${elsewhere}`,
      remedy: remedyWith(suggestion, 'copy them from the file again'),
      suggestion,
    },
  ];
}

/** A file that a line relies on in so many words is FILE_MISSING's to report. */
async function fromNowhere(
  listing: Listing,
  spec: CheckedSpec,
  context: Context,
): Promise<Finding[]> {
  const [file, another] = listing.files;
  const mentions = spec.references.filter(({ text }) => text === file);
  const absence = mentions[0]?.absence;
  if (listing.role !== 'outlined' || another !== undefined || !absence?.isLocal) return [];
  const { path } = absence;
  if (
    isProse(path) ||
    context.ask(plannedOf)(spec).writes(path) ||
    (await isAnyGenerated([path], context.merged))
  )
    return [];
  const suggestion = (await suggestionsFor(context, [path])).get(path)?.path ?? null;
  return [
    {
      at:
        mentions.findLast(({ line }) => line <= listing.line && line >= listing.line - 3) ??
        placeIn(listing, 1),
      subject: path,
      path,
      title: `\`${path}\` does not exist`,
      message: `The spec copies code from \`${path}\`, which is not there and which no step creates.`,
      remedy: remedyWith(suggestion, 'copy the code from the file that has it'),
      suggestion,
    },
  ];
}

export const quoteMissing: Rule = {
  name: 'QUOTE_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: 'The spec quotes code that is not in its file.',
    description:
      'Text to replace, a "before" block or the old side of a diff has a line that is in its file on neither base nor the branch, and that no earlier step writes. Spacing, quotes and comments do not count. Of declarations that are copied "from" a file, only the names must be there.',
    wrong: 'In `src/auth.ts`, replace `return user.trim();`, when the file has `return user;`',
    right: 'In `src/auth.ts`, replace `return user;`',
  },
  check: eachSpec((spec, context) =>
    flatMapAsync(openListings(spec, context, 'quoted', 'outlined'), async (listing) => {
      const paths = pathsOf(listing.files, spec, context);
      const texts = paths.length > 0 ? await textAt(paths, context) : null;
      if (!texts) return fromNowhere(listing, spec, context);
      const quotation = { listing, paths, text: texts.join('\n') };
      return (listing.role === 'quoted' ? misquoted : misoutlined)(quotation, spec, context);
    }),
  ),
};
