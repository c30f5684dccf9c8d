import { once } from '../../core/once.js';
import type { Context } from '../../facts/context.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { willCreate } from '../../repo/reference.js';
import type { Item } from '../../spec/spec.js';
import type { Finding, Rule } from '../rule.js';
import { type Numbered, numberedAt, renumbered, seriesIn } from './series.js';

/** Where more than this share of the numbers repeat, the project does not keep them unique. */
const MAX_REPEATED = 0.1;

/** A numbered file or folder that a spec is in, or is to create. */
interface NumberedPath {
  spec: string;
  at?: Item;
  path: string;
  member: Numbered;
}

function numberedPathsOf({ document, references }: CheckedSpec): NumberedPath[] {
  const planned = references.flatMap((at) =>
    willCreate(at) && at.targetPath !== null ? { at, path: at.targetPath } : [],
  );
  return [{ path: document.path }, ...planned].flatMap((numbered) => {
    const member = numberedAt(numbered.path);
    return member ? { ...numbered, member, spec: document.path } : [];
  });
}

function rivalOf({ member }: NumberedPath, onBase: Numbered[]): Numbered | undefined {
  const numbers = new Set(onBase.map(({ digits }) => Number(digits)));
  if (onBase.length - numbers.size > onBase.length * MAX_REPEATED) return undefined;
  const same = onBase.filter(({ digits }) => Number(digits) === Number(member.digits));
  const [only, another] = same;
  return another || only?.title === member.title ? undefined : only;
}

function findingOf(
  numbered: NumberedPath,
  rival: Numbered,
  series: Numbered[],
  base: string,
): Finding {
  const { spec, at, path, member } = numbered;
  const { folder, name, noun, digits } = member;
  const suggestion = folder + renumbered(member, series);
  return {
    spec,
    at,
    path,
    subject: folder + name,
    title: `The ${noun} number ${digits} is taken`,
    message: `\`${folder}${name}\` has the number that ${base} has given to \`${rival.name}\`.`,
    remedy: `Give it the next free number: \`${suggestion}\`.`,
    suggestion,
    fingerprint: rival.name,
  };
}

function takenNumbers({ specs, base, merged, position }: Context): Finding[] {
  const inMerge = once((folder: string) => seriesIn(folder, merged.entries.startingWith(folder)));
  // What the branch removes or renames frees its number.
  const onBase = once((folder: string) =>
    seriesIn(
      folder,
      base.entries.startingWith(folder).filter((path) => merged.entries.has(path)),
    ),
  );
  const told = new Set<string>();
  return specs.flatMap(numberedPathsOf).flatMap((numbered) => {
    const { folder, name } = numbered.member;
    const rival = rivalOf(numbered, onBase(folder));
    // A feature's documents share one folder.
    if (!rival || told.has(folder + name)) return [];
    if (!numbered.at) told.add(folder + name);
    return findingOf(numbered, rival, inMerge(folder), position.base.name);
  });
}

export const numberTaken: Rule = {
  name: 'NUMBER_TAKEN',
  category: 'GIT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'Base has given the number of a new migration, decision record or feature to another.',
    description:
      'The two names differ, so git merges them without a conflict. Looks at the spec itself and ' +
      'the files that it creates, in folders named like `migrations`, `adr` and `specs`, and ' +
      'suggests the next free number. Dates and times, the two halves of one migration, and a ' +
      'folder in which this number, or more than a tenth of them, repeats raise nothing.',
    wrong: 'Create `db/migrations/0012_codes.sql`. Base has `0012_carts.sql`.',
    right: 'Create `db/migrations/0013_codes.sql`.',
  },
  check: takenNumbers,
};
