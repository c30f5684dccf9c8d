import { posix } from 'node:path';
import { MAX_SEARCHED_FILES } from '../../code/files.js';
import { nearestName } from '../../code/nearest.js';
import { tooLarge, tooMany } from '../../code/skip.js';
import { isVendored } from '../../core/file-kinds.js';
import { endsIn } from '../../core/paths.js';
import { textOf } from '../../core/ports/repository.js';
import { lineNamingTest, lineOrderingUnshownTests } from '../../spec/commands/new-tests.js';
import { type NamePart, type Selector, selectorsOf } from '../../spec/commands/selectors.js';
import { skipOf } from '../code/repository-code.js';
import { openChecks } from '../commands/to-be-run.js';
import type { Context } from '../context.js';
import { mayBe } from '../effects/declares.js';
import type { Effects } from '../effects/effects.js';
import type { Row, SpecLine } from '../effects/table.js';
import { type Claim, type ClaimKind, unknown } from './claim.js';
import { claimsOf } from './resolve.js';

const PURPOSE = 'the tests that the spec picks by name';
const TEST_NAME = /\b(test\w+|\w+tests?)\b/gi;

interface SelectorClaim extends Claim {
  selector: Selector;
}

interface SelectorLack {
  /** For each alternative, the parts that no test has. */
  missing: NamePart[][];
  /** Of the files that it picks from. */
  texts: string[];
}

function patternOf({ text, isAtStart, isAtEnd }: NamePart, { runner }: Selector): RegExp {
  const source = `${isAtStart ? '\\b' : ''}${text}${isAtEnd ? '\\b' : ''}`;
  return new RegExp(source, runner.ignoresCase ? 'i' : '');
}

/** Both the path and the command may start in any folder. */
function picksFrom({ runner, within }: Selector, path: string): boolean {
  const isWithin = (place: string): boolean => mayBe(path, place) || mayBe(path, `${place}/`);
  return (
    runner.files.test(path) &&
    (within.length === 0 || within.some((it) => isWithin(posix.join(it, '.'))))
  );
}

/** Null if they cannot all be read. */
async function textsOf(selector: Selector, context: Context): Promise<string[] | null> {
  const { runner, within } = selector;
  const { merged, base, position } = context;
  const skip = context.ask(skipOf);
  const paths = merged.entries.keys().filter((it) => picksFrom(selector, it) && !isVendored(it));
  if (paths.length > MAX_SEARCHED_FILES) {
    skip(...tooMany(PURPOSE, MAX_SEARCHED_FILES, 'files of tests'));
    return null;
  }
  // The branch may already have renamed a test, so base's version counts too.
  const changed = position.branchChanges.map(({ oldPath }) => oldPath);
  const versions = await Promise.all([
    merged.read(paths),
    base.read(changed.filter((it) => picksFrom(selector, it))),
  ]);
  const contents = versions.flatMap((it) => [...it]);
  const unread = contents.find(([, content]) => textOf(content) === undefined)?.[0];
  if (unread !== undefined) {
    skip(...tooLarge(PURPOSE, unread));
    return null;
  }
  const texts = contents.map(([, content]) => textOf(content) ?? '');
  if (within.length > 0 && texts.some((text) => runner.inherits?.test(text)))
    return textsOf({ ...selector, within: [] }, context);
  const { names } = runner;
  return names ? texts.map((it) => it.match(names)?.join(' ') ?? '') : [...paths, ...texts];
}

function writtenTests(selector: Selector, effects: Effects): Row[] {
  return effects
    .rows('file')
    .filter(({ does, name }) => does !== 'removes' && picksFrom(selector, name));
}

/** Tests that a plan adds without showing them may have any name. */
function addsUnnamedTests(selector: Selector, effects: Effects): SpecLine | undefined {
  const isShown = ({ name }: Row): boolean =>
    !!effects.proposes(
      ({ files, isNamed }) =>
        (isNamed || files.length === 1) && files.some((it) => endsIn(it, name) || endsIn(name, it)),
    );
  const writes = (spec: string, rows: Row[]): boolean => rows.some(({ by }) => by.spec === spec);
  const here = writtenTests(selector, effects);
  const anywhere = writtenTests({ ...selector, within: [] }, effects);
  return (
    here.find((row) => !isShown(row))?.by ??
    // A plan that names its files of tests puts them in no others.
    effects.search((document) =>
      writes(document.path, anywhere) && !writes(document.path, here)
        ? undefined
        : lineOrderingUnshownTests(document, (path) => selector.runner.files.test(path)),
    )
  );
}

/** A test that a selector such as `-run` or `::Class` picks. */
const SELECTED_TEST: ClaimKind<SelectorClaim, SelectorLack> = {
  noun: 'test',
  async lookUp({ selector }, { context }) {
    const texts = await textsOf(selector, context);
    if (!texts) return unknown('the tests cannot all be read');
    const missing = selector.alternatives.map((parts) =>
      parts.filter((part) => {
        const pattern = patternOf(part, selector);
        return !texts.some((text) => pattern.test(text));
      }),
    );
    return missing.some((parts) => parts.length === 0)
      ? { is: 'found' }
      : { is: 'absent', lack: { missing, texts } };
  },
  plannedBy({ selector }, { missing }, { effects }) {
    const isWritten = writtenTests(selector, effects).length > 0;
    const lineOf = (part: NamePart): SpecLine | undefined =>
      isWritten
        ? effects.search((document) => lineNamingTest(document, patternOf(part, selector)))
        : effects.find('name', 'adds', part.text);
    const named = missing.map((parts) => parts.map(lineOf)).find((lines) => lines.every(Boolean));
    return named?.[0] ?? addsUnnamedTests(selector, effects);
  },
  assess({ selector }, { missing, texts }, { spec, effects }) {
    if (texts.length === 0 && writtenTests(selector, effects).length === 0)
      return unknown('there is no file of tests for it to pick from');
    const shown = spec.document.listings.filter(({ files }) =>
      files.some((it) => picksFrom(selector, it)),
    );
    const names = [...texts, ...shown.map(({ text }) => text)].flatMap(
      (it) => it.match(TEST_NAME) ?? [],
    );
    return { near: nearestName(missing[0]?.[0]?.text ?? '', names) };
  },
};

export const selectedTests = claimsOf(SELECTED_TEST, async (spec, context) =>
  (await openChecks(spec, context)).flatMap((at) =>
    selectorsOf(at.words).map((selector) => ({ at, name: selector.text, selector })),
  ),
);
