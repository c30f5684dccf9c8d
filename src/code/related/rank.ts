import { groupBy } from '../../core/group.js';
import type { Name, Ties } from './ties.js';

/** Fitted to the files that executed plans changed without listing them (docs/accuracy.md). */
const WEIGHTS = {
  shared: 1.8,
  declared: 0.9,
  rare: 0.7,
  imports: 0.4,
  ownTest: 0.6,
  test: 1.1,
  count: 1.4,
  neighbour: 0.4,
};
/** A name that no changed file holds says something only if few files do. */
const MAX_USERS_OF_RARE_NAME = 12;
const MAX_NAMES_IN_REASON = 3;

export interface RelatedFile {
  path: string;
  /** Plain text in which backticks mark code. */
  reason: string;
}

/** A name of the spec in one file. */
interface NameInFile extends Name {
  spelling: string;
  users: number;
  /** Grows with its mentions, and falls with the number of files that use it. */
  weight: number;
}

function logSum(values: readonly number[]): number {
  return Math.log1p(values.reduce((sum, value) => sum + value, 0));
}

function scoreOf(ties: Ties, uses: NameInFile[], importers: (path: string) => number): number {
  const shared = uses.filter(({ home }) => home !== null);
  const declared = uses.filter(({ isDeclared }) => isDeclared);
  const rare = uses.filter(({ users }) => users <= MAX_USERS_OF_RARE_NAME);
  return (
    WEIGHTS.shared * logSum(shared.map(({ weight }) => weight)) +
    WEIGHTS.declared * logSum(declared.map(({ weight }) => weight)) +
    WEIGHTS.rare * logSum(rare.map(({ users }) => 1 / users)) +
    WEIGHTS.imports * Math.max(0, ...ties.imports.map((path) => importers(path) ** -0.5)) +
    WEIGHTS.ownTest * Number(ties.tests !== undefined) +
    WEIGHTS.test * Number(ties.isTest) +
    WEIGHTS.count * Number(ties.assertsCount && declared.length > 0) +
    WEIGHTS.neighbour * Number(ties.isNeighbour)
  );
}

function listed(uses: NameInFile[]): string {
  return uses
    .slice(0, MAX_NAMES_IN_REASON)
    .map(({ spelling }) => `\`${spelling}\``)
    .join(', ');
}

/** The plainest of its ties. */
function reasonOf({ tests, imports: [imported] }: Ties, uses: NameInFile[]): string | undefined {
  const declared = uses.filter(({ isDeclared }) => isDeclared);
  const home = declared[0]?.home;
  if (home) return `uses ${listed(declared.filter((it) => it.home === home))} of \`${home}\``;
  if (tests !== undefined) return `tests \`${tests}\``;
  if (imported !== undefined) return `imports \`${imported}\``;
  return uses.length > 0 ? `holds ${listed(uses)}, which the spec names` : undefined;
}

/** Best first. */
export function rankRelated(all: readonly Ties[], names: ReadonlyMap<string, Name>): RelatedFile[] {
  const counter = (keys: string[]): ((key: string) => number) => {
    const groups = groupBy(keys, (key) => key);
    return (key) => groups.get(key)?.length ?? 0;
  };
  const usersOf = counter(all.flatMap((ties) => [...ties.names.keys()]));
  const importers = counter(all.flatMap(({ imports }) => imports));
  const usesOf = (ties: Ties): NameInFile[] =>
    [...ties.names].flatMap(([word, spelling]) => {
      const [name, users] = [names.get(word), usersOf(word)];
      if (!name || (name.home === null && users > MAX_USERS_OF_RARE_NAME)) return [];
      return { ...name, spelling, users, weight: Math.log1p(name.mentions) / Math.sqrt(users) };
    });
  return all
    .flatMap((ties) => {
      const uses = usesOf(ties).sort((one, other) => other.weight - one.weight);
      const reason = reasonOf(ties, uses);
      return reason ? { path: ties.path, reason, score: scoreOf(ties, uses, importers) } : [];
    })
    .sort((one, other) => other.score - one.score)
    .map(({ path, reason }) => ({ path, reason }));
}

/** The report has more. Further down, few are worth a reader's time. */
const MAX_SHOWN = 5;

export function shownOf(related: readonly RelatedFile[]): RelatedFile[] {
  return related.slice(0, MAX_SHOWN);
}
