import { posix } from 'node:path';
import { isCredentials } from '../../core/file-kinds.js';
import { foldersAbove, lineageOf } from '../../core/paths.js';
import type { Sources } from '../../facts/sources.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { indexPaths, type PathIndex } from '../../repo/path-index.js';
import { type Absence, willCreate } from '../../repo/reference.js';
import { spellingOf } from '../../repo/spelling.js';
import type { SpecDocument } from '../../spec/spec.js';
import { createsFile, isOnlyListed, isSketched, writesInto } from '../../spec/steps.js';

/** What builds and tools write, whether or not anyone has told git to ignore it yet. */
const GENERATED =
  /(^|\/)(node_modules|__pycache__|\.venv|venv|\.cache|\.next|\.git|generated|__generated__)\/|^(dist|build|out|target|coverage|tmp|temp|logs?)\//;

/** Each developer has their own. */
const PERSONAL = /\.local(\.\w+)?$/;
const SCAFFOLDS =
  /^(create(-.+)?|init|new|clone|generate|g|scaffold|startapp|startproject|shadcn.*)$/;

/** A tool's `init` writes these without naming them. */
const TOOL_SETTINGS = /\.config\.\w+$|(^|\/)\.(storybook|husky|changeset)\//;

export type Exemption = (absence: Absence) => boolean;

/** A path that base or the branch has, or that no one would expect git to hold. */
export async function repositoryExemptions(sources: Sources): Promise<Exemption> {
  const { repository, position, merged } = sources;
  const onBase = await repository.diff(position.mergeBases, position.base.commit);
  const removed = [...onBase, ...position.branchChanges].filter(({ status }) =>
    'DR'.includes(status),
  );
  // What the branch made and took away again shows only in its history.
  const passing = position.branchHistory
    .flatMap(({ parents, changes }) => (parents.length === 1 ? changes : []))
    .filter(({ status }) => status === 'A');
  const former = indexPaths(new Set([...removed, ...passing].map(({ oldPath }) => oldPath)));
  const isOpaque = (folder: string): boolean => merged.entries.has(folder.slice(0, -1));
  return ({ path, isLocal }) =>
    (path.endsWith('/') ? former.hasFolder(path.slice(0, -1)) : former.endingIn(path).length > 0) ||
    // A submodule or a linked folder, which git does not look into.
    foldersAbove(path).some(isOpaque) ||
    isCredentials(path) ||
    PERSONAL.test(path) ||
    (GENERATED.test(path) && (!isLocal || path.includes('generated')));
}

/** A new folder covers what is under it, and a copied project any path that is not of this one. */
export function featureExemptions(spec: CheckedSpec, base: PathIndex): Exemption {
  const documents = [spec.document, ...spec.siblings];
  const newFolders = indexPaths(new Set(documents.flatMap(madeFolders)));
  const isNew = (folder: string): boolean =>
    newFolders.endingIn(folder).length > 0 && !base.hasFolder(folder);
  const bringsInProject = documents.some((document) => document.bringsInProject);
  const scaffolded = new Set(
    documents
      .flatMap(({ commands }) => commands)
      .flatMap(({ words }) => (words.slice(1, 4).some((word) => SCAFFOLDS.test(word)) ? words : []))
      .map((word) => posix.basename(word).toLowerCase()),
  );
  // A generator names the folder or the file that it makes: `cargo new till`, `npx prisma init`.
  const isNamed = (name: string): boolean => scaffolded.has(name) && !SCAFFOLDS.test(name);
  const isScaffolded = (path: string): boolean =>
    (scaffolded.has('init') && TOOL_SETTINGS.test(path)) ||
    lineageOf(path).some(
      (part) => isNamed(posix.parse(part).name.toLowerCase()) && !base.hasFolder(part),
    );
  return ({ path, isLocal }) =>
    isScaffolded(path) ||
    ((bringsInProject || scaffolded.has('.')) && !isLocal) ||
    (path.endsWith('/') &&
      spec.references.some((it) => willCreate(it) && it.targetPath?.startsWith(path))) ||
    foldersAbove(path).some((above) => isNew(above.slice(0, -1)));
}

function madeFolders(document: SpecDocument): string[] {
  return document.steps.flatMap((step) => {
    const { shape, form } = step;
    const isMade =
      createsFile(step) ||
      (writesInto(step) && !isOnlyListed(step)) ||
      (isSketched(step) && form === 'command');
    const isFolder = shape === 'folder' || shape === 'unsure';
    return isMade && isFolder ? (spellingOf(step, document.path)?.path ?? []) : [];
  });
}
