import { countsAsWork, isTest } from '../core/file-kinds.js';
import { groupBy } from '../core/group.js';
import { fileNameOf, folderOf } from '../core/paths.js';

/** Names that say nothing without their folder. */
const GENERIC = /^(index|main|mod|lib|init|page|route|layout|types?|migration)$/;

/** The last word of a name, before any mark of a test. */
const SUFFIX = /[-_](?!test\.)([a-z]+)(?=([._]test)?\.\w+$)/;

/** What is left of a name without its extension, case, punctuation, date and mark of a test. */
function stemOf(name: string): string {
  return name
    .replace(/(?<=.)\.\w+$/, '')
    .toLowerCase()
    .replace(/^(\d+|[nxy]{3,}\w*?|[<[{].*?[>\]}])[-_]|^test_|(spec|tests?)$|[^\p{L}\d]/gu, '');
}

function keyOf(path: string): string {
  const stem = stemOf(fileNameOf(path));
  const folder = stemOf(fileNameOf(folderOf(path).slice(0, -1)));
  const name = GENERIC.test(stem) ? folder + stem.replace(/^(index|mod|init)$/, '') : stem;
  return `${countsAsWork(path)} ${isTest(path)} ${name}`;
}

/** `phase/finalize.go` for `finalize_phase.go`. */
function isInFolderOfSuffix(path: string, planned: string): boolean {
  const suffix = SUFFIX.exec(planned)?.[1] ?? '';
  return [`/${suffix}/`, `/${suffix}s/`].some((folder) => folderOf(path).endsWith(folder));
}

/**
 * Finds, among `paths`, the file that was written in place of a planned one: in another folder,
 * with another extension or number, or as a folder's index. A test stands only for a test,
 * and prose never for code.
 */
export function nearbyFinder(paths: readonly string[]): (planned: string) => string | undefined {
  const byKey = groupBy(paths, keyOf);
  const byName = groupBy(paths, fileNameOf);
  const isOneDeeper = (path: string, planned: string): boolean =>
    folderOf(folderOf(path).slice(0, -1)) === folderOf(planned);
  return (planned) =>
    byKey.get(keyOf(planned))?.[0] ??
    byKey
      .get(keyOf(planned.replace(SUFFIX, '')))
      ?.find((path) => isInFolderOfSuffix(path, planned)) ??
    byName.get(fileNameOf(planned))?.find((path) => isOneDeeper(path, planned));
}
