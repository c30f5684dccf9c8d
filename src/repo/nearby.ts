import { isTest } from '../core/file-kinds.js';
import { groupBy } from '../core/group.js';
import { fileNameOf, folderOf } from '../core/paths.js';

/** Names that say nothing without their folder. */
const GENERIC = /^(index|main|mod|lib|init|page|route|layout|types?|migration)$/;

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
  return `${isTest(path)} ${GENERIC.test(stem) ? folder + stem.replace(/^(index|mod|init)$/, '') : stem}`;
}

/**
 * Finds, among `paths`, the file that was written in place of a planned one: in another folder,
 * with another extension or number, or as a folder's index. A test stands only for a test.
 */
export function nearbyFinder(paths: Iterable<string>): (planned: string) => string | undefined {
  const byKey = groupBy(paths, keyOf);
  return (planned) => byKey.get(keyOf(planned))?.[0];
}
