import { posix } from 'node:path';
import { foldersAbove, lineageOf } from '../../core/paths.js';
import { indexPaths } from '../../repo/path-index.js';
import { type Absence, willCreate } from '../../repo/reference.js';
import { spellingOf } from '../../repo/spelling.js';
import type { SpecDocument } from '../../spec/spec.js';
import { createsFile, isOnlyListed, isSketched, writesInto } from '../../spec/steps.js';
import type { Context } from '../context.js';
import { perSpec } from '../per-spec.js';
import type { CheckedSpec } from '../specs/checked.js';

const SCAFFOLDS =
  /^(create(-.+)?|init|new|clone|generate|g|scaffold|startapp|startproject|shadcn.*)$/;

/** A tool's `init` writes these without naming them. */
const TOOL_SETTINGS = /\.config\.\w+$|(^|\/)\.(storybook|husky|changeset)\//;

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

/**
 * Whether a new folder or a generator may bring a file about. That is too loose to count beyond the
 * spec's own feature.
 */
export function scaffoldsOf({
  base,
}: Context): (spec: CheckedSpec) => (absence: Absence) => boolean {
  return perSpec(({ document, siblings, references }) => {
    const documents = [document, ...siblings];
    const newFolders = indexPaths(new Set(documents.flatMap(madeFolders)));
    const isNew = (folder: string): boolean =>
      newFolders.endingIn(folder).length > 0 && !base.index.hasFolder(folder);
    const scaffolded = new Set(
      documents
        .flatMap(({ commands }) => commands)
        .flatMap(({ words }) =>
          words.slice(1, 4).some((word) => SCAFFOLDS.test(word)) ? words : [],
        )
        .map((word) => posix.basename(word).toLowerCase()),
    );
    // A generator names the folder or the file that it makes: `cargo new till`, `npx prisma init`.
    const isNamed = (name: string): boolean => scaffolded.has(name) && !SCAFFOLDS.test(name);
    const isScaffolded = (path: string): boolean =>
      (scaffolded.has('init') && TOOL_SETTINGS.test(path)) ||
      lineageOf(path).some(
        (part) => isNamed(posix.parse(part).name.toLowerCase()) && !base.index.hasFolder(part),
      );

    return ({ path, isLocal }) =>
      isScaffolded(path) ||
      (scaffolded.has('.') && !isLocal) ||
      (path.endsWith('/') &&
        references.some((it) => willCreate(it) && it.targetPath?.startsWith(path))) ||
      foldersAbove(path).some((above) => isNew(above.slice(0, -1)));
  });
}
