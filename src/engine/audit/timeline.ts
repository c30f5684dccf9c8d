import { groupBy } from '../../core/group.js';
import type { FileChange } from '../../core/ports/repository.js';
import type { Sources } from '../../facts/sources.js';

/** A spec that is older counts as having come with the oldest of these commits. */
const MAX_COMMITS = 5000;

/** When things happened on base. An age counts commits back from the tip, which has 0. */
export interface Timeline {
  /** A shallow clone has less history than would be read. */
  isCutShort: boolean;
  /** When the spec came, under this name or an earlier one, and the date of its last edit. */
  lifeOf(spec: string): { age: number; editedAt: string };
  /** The age of the latest such change of a file; infinite if there was none. */
  ageOf(path: string, status: FileChange['status']): number;
}

/** One pass over the history, so that the cost does not grow with the number of specs. */
export async function readTimeline({ repository, position, reader }: Sources): Promise<Timeline> {
  const query = { to: position.base.commit, mainline: true, limit: MAX_COMMITS };
  const history = await repository.history(query);
  const oldest = { age: history.length - 1, editedAt: history.at(-1)?.date ?? '' };
  const ages = new Map<string, number>();
  const lives = new Map<string, typeof oldest>();
  for (const [age, { changes, date }] of [...history.entries()].reverse()) {
    const deletions = changes.filter(({ status }) => status === 'D');
    const deleted = groupBy(deletions, ({ before }) => before?.id);
    for (const { path, status, after } of changes) {
      ages.set(`${status} ${path}`, age);
      if (status === 'D' || !reader.isSpec(path)) continue;
      const movedFrom = deleted.get(after?.id)?.[0]?.path;
      const earlier = lives.get(movedFrom ?? path) ?? oldest;
      if (movedFrom !== undefined) lives.set(path, earlier);
      else lives.set(path, { age: status === 'A' ? age : earlier.age, editedAt: date });
    }
  }
  return {
    isCutShort: history.length < MAX_COMMITS && (await repository.isShallow()),
    lifeOf: (spec) => lives.get(spec) ?? oldest,
    ageOf: (path, status) => ages.get(`${status} ${path}`) ?? Infinity,
  };
}
