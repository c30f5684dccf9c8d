import type { Scope } from '../../code/follow/search.js';
import { languageOfListing } from '../../code/languages/index.js';
import type { SourceWithUses } from '../../code/model.js';
import { type PlannedFile, plannedFile } from '../../code/planned-file.js';
import { isSourceCode } from '../../core/file-kinds.js';
import { flatMapAsync, groupBy } from '../../core/group.js';
import { extensionTagged } from '../../core/languages.js';
import type { Listing } from '../../spec/listing.js';
import type { Item } from '../../spec/spec.js';
import type { Context, Gap } from '../context.js';
import { perSpec } from '../per-spec.js';
import type { CheckedSpec } from '../specs/checked.js';
import { openListings, pathsOf } from './open-code.js';
import { codeOf } from './repository-code.js';

/** An ellipsis stands for code that is left out, unless it spreads a value or ends a string. */
export const ELISION = /(\.\.\.|…)(?![\w[({"'`<])/;

/** Code that a spec proposes, read and placed. */
export interface Proposal {
  listing: Listing;
  source: SourceWithUses;
  /** One for each file that it may be for, or one without a file. */
  scopes: (Scope & { planned: PlannedFile })[];
}

/** A line of a listing, counted from 1, as a place in the spec. */
export function placeIn({ mood, cue, task, line: first }: Listing, line: number): Item {
  return { mood, cue, task, line: first + line - 1, endLine: first + line - 1 };
}

function elidedIn({ text }: Listing): number[] {
  return text.split('\n').flatMap((line, index) => (ELISION.test(line) ? index + 1 : []));
}

function unread({ document }: CheckedSpec, { language, line }: Listing): Gap {
  return {
    spec: document.path,
    line,
    subject: `${language} code`,
    title: `Not checked: the spec's ${language} code`,
    message:
      'Imports, members and calls are not followed in this language. Quoted code and names that are called existing are still looked up.',
  };
}

function tooDeep({ document }: CheckedSpec, { line }: Item): Gap {
  return {
    spec: document.path,
    line,
    subject: 'deep code',
    title: "Not checked: a statement in the spec's code",
    message: 'It is nested too deeply, or is too long a chain of calls.',
  };
}

async function read(spec: CheckedSpec, context: Context): Promise<Proposal[]> {
  const all = await flatMapAsync(openListings(spec, context, 'proposed'), async (listing) => {
    const known = languageOfListing(listing);
    if (!known || !(known.language.usage ?? known.language.patterns)) {
      if (isSourceCode(`.${extensionTagged(listing.language)}`))
        context.skip(unread(spec, listing));
      return [];
    }
    const source = await context.ask(codeOf).read(listing.text, known);
    if (source.tooDeepAt) context.skip(tooDeep(spec, placeIn(listing, source.tooDeepAt)));
    return [
      { listing, source, language: known.language, paths: pathsOf(listing.files, spec, context) },
    ];
  });
  const proposals = all.map((block) => ({ ...block, scopes: [] as Proposal['scopes'] }));
  const placed = proposals.flatMap((block) => block.paths.map((path) => ({ path, block })));
  const others = new Map<string, PlannedFile>();
  for (const [path, blocks] of groupBy(placed, (it) => it.path)) {
    const [first, second] = blocks.map(({ block }) => block);
    const isWhole = first?.language.hasPlainClasses && !second && !context.merged.entries.has(path);
    const whole = isWhole ? { ...first.source, elided: elidedIn(first.listing) } : undefined;
    const sources = blocks.map(({ block }) => block.source);
    const viewOf = plannedFile(sources, { others, whole });
    others.set(path, viewOf(blocks.length));
    for (const [index, { block }] of blocks.entries())
      block.scopes[block.paths.indexOf(path)] = {
        language: block.language,
        path,
        planned: viewOf(index),
      };
  }
  return proposals.map(({ listing, source, language, scopes }) => ({
    listing,
    source,
    scopes:
      scopes.length > 0
        ? scopes
        : [{ language, path: null, planned: plannedFile([source], { others })(0) }],
  }));
}

export function proposalsOf(context: Context): (spec: CheckedSpec) => Promise<Proposal[]> {
  return perSpec((spec) => read(spec, context));
}
