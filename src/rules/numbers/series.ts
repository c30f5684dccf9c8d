import { foldersAbove } from '../../core/paths.js';

/** What is numbered in a folder, by the folder's name. */
const SERIES = [
  { noun: 'migration', folder: /(^|\/)([\w-]*migrat\w*(\/[\w.-]+)?|drizzle|sql|versions)\/$/i },
  { noun: 'decision record', folder: /(^|\/)(adrs?|[\w-]*decisions|decision-records)\/$/i },
  { noun: 'feature', folder: /(^|\/)specs\/$/, isFolder: true },
];

/** A date or a time is no place in a series: many files share one. */
const NUMBERED =
  /^(?!\d{4}-\d\d-)((?:v|adr[-_]?)?)(\d{1,6})(?:[-_]+(?![-_\d])|\.(?=[a-z]))([^.]*)/i;
/** Ends the name of a file that goes with another. */
const COMPANION = /[-_](up|down|undo|rollback|revert|test|spec|snapshot)$/i;

/** A file or folder whose name starts with its number. */
export interface Numbered {
  /** The folder of the series, with its closing slash. */
  folder: string;
  noun: string;
  name: string;
  /** What stands before the number, as in Flyway's `V12__`. */
  prefix: string;
  digits: string;
  /** The same for `0012_codes.up.sql` and `0012_codes.down.sql`. */
  title: string;
}

/** The member of a series that a path is, or lies in. */
export function numberedAt(path: string): Numbered | undefined {
  return foldersAbove(path).flatMap((folder) => {
    const [name = '', inside] = path.slice(folder.length).split('/');
    const [, prefix = '', digits, title = ''] = NUMBERED.exec(name) ?? [];
    const series = digits && SERIES.find((it) => it.folder.test(folder));
    if (!series || (series.isFolder && inside === undefined)) return [];
    const { noun } = series;
    return { folder, noun, name, prefix, digits, title: title.replace(COMPANION, '') };
  })[0];
}

/** The members of the series in a folder, each title once. `paths` are those under it. */
export function seriesIn(folder: string, paths: readonly string[]): Numbered[] {
  const members = paths
    .flatMap((path) => numberedAt(path) ?? [])
    .filter((member) => member.folder === folder);
  return [...new Map(members.map((it) => [`${it.digits} ${it.title}`, it])).values()];
}

/** The name with the number after the highest of the series. */
export function renumbered({ name, prefix, digits }: Numbered, series: Numbered[]): string {
  const highest = series.reduce((most, member) => Math.max(most, Number(member.digits)), 0);
  const next = String(highest + 1).padStart(digits.length, '0');
  return prefix + next + name.slice(prefix.length + digits.length);
}
