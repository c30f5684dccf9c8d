import { ConfigError } from '../../core/errors.js';
import { isProse } from '../../core/file-kinds.js';
import { MAX_SPECS } from '../../core/limits.js';
import type { Snapshot } from '../../repo/snapshot.js';
import { namedSpecs } from '../../spec/description.js';
import type { CheckRequest } from '../request.js';
import type { Sources } from '../sources.js';
import type { Spec } from './checked.js';

export interface Selection {
  paths: string[];
  /** Those that the flag or the description names: they count even if the branch leaves them alone. */
  named: ReadonlySet<string>;
  absent: string[];
}

/** A folder, such as one OpenSpec change, stands for the specs in it. */
function specsAt({ merged, reader }: Sources, path: string): string[] {
  if (merged.entries.has(path)) return isProse(path) || reader.isSpec(path) ? [path] : [];
  return merged.entries.startingWith(`${path}/`).filter((file) => reader.isSpec(file));
}

/** Nobody has said that it is a spec: only its name or its folder suggests so. */
export function isGuessed(
  { reader }: Sources,
  { document, named }: Pick<Spec, 'document' | 'named'>,
): boolean {
  return !named && reader.isGuess(document.path);
}

/** `Spec: n/a` is no path; one that starts in a folder of the repository is. */
function isAbsent({ merged, base }: Sources, path: string): boolean {
  const isPath = isProse(path) || base.index.hasRootFolder(path.split('/', 1)[0] ?? '');
  const isIn = ({ entries, index }: Snapshot): boolean =>
    entries.has(path) || index.hasRootFolder(path);
  return isPath && !isIn(merged) && !isIn(base);
}

export function selectSpecs(sources: Sources, request: CheckRequest): Selection {
  const { position, merged, reader } = sources;
  if (request.specs?.length) {
    const missing = request.specs.find((path) => !merged.entries.has(path));
    if (missing !== undefined) {
      const cure = merged.index.hasRootFolder(missing)
        ? 'The folder holds no Markdown file.'
        : 'Check the path.';
      throw new ConfigError(
        `There is no spec at ${missing}, on this branch or on ${position.base.name}. ${cure}`,
      );
    }
    const named = new Set(request.specs);
    return { paths: [...named], named, absent: [] };
  }
  const described = namedSpecs(request.description ?? '');
  const named = new Set(described.flatMap((path) => specsAt(sources, path)));
  const changed = position.branchChanges
    .filter(({ before, after }) => after && (after.id === null || after.id !== before?.id))
    .filter(({ status, path }) => !(status === 'R' && reader.isArchived(path)))
    .map(({ path }) => path)
    .filter((path) => reader.isSpec(path));
  // Too many specs are a blocker, which guesses must not bring about.
  const isTooMany = changed.length + named.size > MAX_SPECS;
  const kept = changed.filter((path) => !isTooMany || !reader.isGuess(path));
  return {
    paths: [...new Set([...kept, ...named])].sort(),
    named,
    absent: described.filter((path) => isAbsent(sources, path)),
  };
}
