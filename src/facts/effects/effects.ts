import { isManifest } from '../../core/file-kinds.js';
import { flatMapAsync, groupBy } from '../../core/group.js';
import { lazy, once } from '../../core/once.js';
import { fileNameOf } from '../../core/paths.js';
import { wholeWord } from '../../core/words.js';
import type { Listing } from '../../spec/listing.js';
import { lineNaming } from '../../spec/search.js';
import type { SpecDocument } from '../../spec/spec.js';
import { createsFile } from '../../spec/steps.js';
import { codeOf } from '../code/repository-code.js';
import type { Context } from '../context.js';
import type { CheckedSpec } from '../specs/checked.js';
import { declares, type Home, mayBe } from './declares.js';
import { type Row, type RowKind, rowsOf, type SpecLine } from './table.js';

/**
 * What the plans of a pull request will have brought about, and by which line. They often build on
 * each other without being siblings, so all of them count.
 */
export interface Effects {
  rows(kind: RowKind): Row[];
  /** The first row of this name. Where that is too loose to trust another feature's, give the spec. */
  find(kind: RowKind, does: Row['does'], name: string, of?: CheckedSpec): SpecLine | undefined;
  /** For what no row can hold, since only its name finds it. */
  search(lineOf: (document: SpecDocument) => number | undefined): SpecLine | undefined;
  /** The proposed code that passes the test. */
  proposes(test: (listing: Listing) => boolean): SpecLine | undefined;
  /** A plan creates or changes this file, or one in this folder. */
  writes(path: string): SpecLine | undefined;
  /** Every row by which one does. */
  writers(path: string): Row[];
  /** A checked spec says outright that it creates exactly this file. */
  creates(path: string): SpecLine | undefined;
  /** The manifests that a plan brings, and so fills as it likes: those of these names, or all. */
  newManifests(...names: string[]): Row[];
  /** The name stands in a plan's prose. */
  mentions(name: string): SpecLine | undefined;
  /** A plan says, or its code shows, that it adds the name. Without a home, anywhere. */
  declares(name: string, home?: Home): Promise<SpecLine | undefined>;
  /** As `declares`, or a plan changes the name's home and speaks of the name. */
  adds(name: string, home: Home): Promise<SpecLine | undefined>;
}

export function isOfFeature({ by }: Row, { document, siblings }: CheckedSpec): boolean {
  return [document, ...siblings].some(({ path }) => path === by.spec);
}

export function effectsOf({ specs, merged, ask }: Context): Effects {
  const documents = [
    ...new Set(specs.flatMap(({ document, siblings }) => [document, ...siblings])),
  ];
  const rows = once((kind: RowKind) => rowsOf(kind, documents));
  const byName = once((kind: RowKind) => groupBy(rows(kind), ({ name }) => name));
  const written = lazy(() => rows('file').filter(({ does }) => does !== 'removes'));
  const writtenByName = lazy(() => groupBy(written(), ({ name }) => fileNameOf(name)));
  const proposed = documents.flatMap(({ path, listings }) =>
    listings
      .filter(({ role }) => role === 'proposed')
      .map((listing) => ({ listing, by: { spec: path, line: listing.line } })),
  );
  const created = new Map(
    specs.flatMap(({ document, references }) =>
      references
        .filter(createsFile)
        .map(({ targetPath, line }) => [targetPath, { spec: document.path, line }] as const),
    ),
  );

  const effects: Effects = {
    rows,
    find: (kind, does, name, of) =>
      byName(kind)
        .get(name)
        ?.find((row) => row.does === does && (!of || isOfFeature(row, of)))?.by,
    search(lineOf) {
      for (const document of documents) {
        const line = lineOf(document);
        if (line !== undefined) return { spec: document.path, line };
      }
      return undefined;
    },
    proposes: (test) => proposed.find(({ listing }) => test(listing))?.by,
    writes: (path) => effects.writers(path)[0]?.by,
    writers: once((path: string) => {
      const candidates = path.endsWith('/') ? written() : writtenByName().get(fileNameOf(path));
      return candidates?.filter(({ name }) => mayBe(name, path)) ?? [];
    }),
    creates: (path) => created.get(path),
    newManifests: once((...names: string[]) =>
      written()
        .filter(({ name }) =>
          names.length > 0 ? names.includes(fileNameOf(name)) : isManifest(name),
        )
        .filter(({ does, name }) => does === 'adds' || merged.index.endingIn(name).length === 0),
    ),
    mentions: (name) => effects.search((document) => lineNaming(document, name)),
    async declares(name, home) {
      const announced = effects.find('name', 'adds', name);
      if (announced) return announced;
      const word = wholeWord(name);
      const declaring = await flatMapAsync(
        proposed.filter(({ listing }) => word.test(listing.text)),
        async ({ listing, by }) => ((await declares(listing, name, home, ask(codeOf))) ? [by] : []),
      );
      return declaring[0];
    },
    async adds(name, home) {
      const isChanged = home.paths.some((path) => effects.writes(path));
      const mention = isChanged ? effects.mentions(name) : undefined;
      return mention ?? effects.declares(name, { ...home, isChanged });
    },
  };
  return effects;
}
