import { planningFolderOf } from '../../spec/plan/roadmap.js';
import {
  citedRequirementsOf,
  holdsRequirements,
  idsIn,
  requirementKey,
  requirementsIn,
  seriesOf,
} from '../../spec/requirement-ids.js';
import type { Context } from '../context.js';
import { perSpec } from '../per-spec.js';
import type { CheckedSpec } from '../specs/checked.js';
import { type Claim, type ClaimKind, unknown } from './claim.js';
import { claimsOf } from './resolve.js';

export interface RequirementLack {
  /** The document that lists the others of its series. */
  home: string;
  series: string[];
}

interface Requirements {
  lists: { path: string; ids: string[] }[];
  /** The key of each id that the lists name at all, or that any other document defines. */
  known: ReadonlySet<string>;
}

async function readRequirements(spec: CheckedSpec, { merged }: Context): Promise<Requirements> {
  const { document, siblings } = spec;
  const planning = planningFolderOf(document.path);
  const paths =
    planning === undefined
      ? siblings.map(({ path }) => path).filter(holdsRequirements)
      : [`${planning}REQUIREMENTS.md`, `${planning}ROADMAP.md`];
  const texts = await Promise.all(paths.map(async (path) => (await merged.text(path)) ?? ''));
  const lists = paths.map((path, index) => ({ path, ids: requirementsIn(texts[index] ?? '') }));
  const known = [
    ...lists.flatMap(({ ids }) => ids),
    ...texts.flatMap(idsIn),
    ...[document, ...siblings].flatMap(({ text }) =>
      requirementsIn(text.replace(/^---[^]*?^---/m, '')),
    ),
  ];
  return { lists, known: new Set(known.map(requirementKey)) };
}

function requirementsOf(context: Context): (spec: CheckedSpec) => Promise<Requirements> {
  return perSpec((spec) => readRequirements(spec, context));
}

const REQUIREMENT: ClaimKind<Claim, RequirementLack> = {
  noun: 'requirement',
  async lookUp({ name }, { spec, context }) {
    const { lists, known } = await context.ask(requirementsOf)(spec);
    if (known.has(requirementKey(name))) return { is: 'found' };
    for (const { path: home, ids } of lists) {
      const series = [...new Set(ids.filter((id) => seriesOf(id) === seriesOf(name)))];
      if (series.length > 1) return { is: 'absent', lack: { home, series }, paths: [home] };
    }
    return unknown('no list of requirements has such ids');
  },
  plannedBy: ({ name }, { home }, { effects }) => effects.writes(home) && effects.mentions(name),
};

export const citedRequirements = claimsOf(REQUIREMENT, ({ document }) =>
  citedRequirementsOf(document),
);
