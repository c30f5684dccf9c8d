import { exportedNames, type Import, rootOf } from '../../code/model.js';
import { flatMapAsync } from '../../core/group.js';
import { fileNameOf } from '../../core/paths.js';
import { wholeWord } from '../../core/words.js';
import { ELISION, placeIn, type Proposal, proposalsOf } from '../code/proposals.js';
import { codeOf } from '../code/repository-code.js';
import { effectsOf } from '../effects/effects.js';
import { type Claim, type ClaimKind, unknown } from './claim.js';
import { claimsOf } from './resolve.js';

/** A name that proposed code takes from a file which the same spec creates. */
export interface PlannedImport extends Claim {
  path: string;
}

export interface PlannedLack {
  /** What the spec's code for the file exports. */
  names: string[];
}

function showsAll({ listing, source }: Proposal): boolean {
  const passesOn = source.imports.some(({ as, reach }) => as === '*' && reach !== 'file');
  return source.doubtful !== 'any' && !passesOn && !ELISION.test(listing.text);
}

const PLANNED_EXPORT: ClaimKind<PlannedImport, PlannedLack> = {
  noun: 'name of a new file',
  async lookUp({ name, path }, { spec, context }) {
    const blocks = (await context.ask(proposalsOf)(spec)).filter(({ scopes }) =>
      scopes.some((scope) => scope.path === path),
    );
    const word = wholeWord(name);
    if (blocks.some(({ listing }) => word.test(listing.text))) return { is: 'found' };
    const own = blocks.filter(({ scopes }) => scopes.length === 1);
    const names = own.flatMap(({ source }) => exportedNames(source));
    return names.length > 0 && blocks.every(showsAll)
      ? { is: 'absent', lack: { names }, paths: [path] }
      : unknown('the spec does not show the whole file');
  },
  // In Python, the name may be that of a module beside the file.
  plannedBy: async ({ name, path }, _, { effects }) =>
    (await effects.adds(name, { paths: [path] })) ??
    effects.rows('file').find((row) => fileNameOf(row.name).split('.')[0] === name)?.by,
};

function nameTakenBy({ reference, isOptional }: Import): string | undefined {
  const isNamed = reference.kind === 'member' && reference.of.kind === 'module';
  return isNamed && !isOptional ? reference.name : undefined;
}

export const importsOfNewFiles = claimsOf(PLANNED_EXPORT, async (spec, { ask }) =>
  flatMapAsync(await ask(proposalsOf)(spec), ({ listing, source, scopes: [scope, another] }) =>
    flatMapAsync(source.imports, async (what) => {
      const name = nameTakenBy(what);
      if (name === undefined || !scope || another) return [];
      const module = await ask(codeOf).follow(
        { ...what, reference: rootOf(what.reference) },
        scope,
      );
      const expected =
        'absent' in module && module.absent.kind === 'module' ? module.absent.expected : [];
      const path = expected.find((it) => ask(effectsOf).creates(it)?.spec === spec.document.path);
      return path === undefined ? [] : [{ at: placeIn(listing, what.line), name, path }];
    }),
  ),
);
