import { isTest } from '../../../core/file-kinds.js';
import { foldersAbove } from '../../../core/paths.js';
import type { CodeFiles } from '../../files.js';

function holdsCode(paths: readonly string[]): boolean {
  return paths.some((it) => it.endsWith('.py'));
}

function isPackage(folder: string, files: CodeFiles): boolean {
  return !/^$|(^|\/)src\/$/.test(folder) && files.has(`${folder}__init__.py`);
}

/** Whether a folder lies inside a package, which need not have an `__init__.py` if it is under `src/`. */
function isInPackage(folder: string, files: CodeFiles): boolean {
  if (/(^|\/)src\/$/.test(folder)) return false;
  return (
    /(^|\/)src\/\w+\/\w/.test(folder) || foldersAbove(folder).some((it) => isPackage(it, files))
  );
}

/** The folders from which an installed project may give the module. */
function rootsElsewhere([top = '', below]: string[], files: CodeFiles): string[] {
  const rootsAt = (path: string): string[] =>
    files
      .named(`${path}/__init__.py`)
      .map((it) => it.slice(0, -`${path}/__init__.py`.length))
      .filter((root) => !isInPackage(root, files));
  const regular = rootsAt(top);
  if (regular.length > 0 || below === undefined) return regular;
  return rootsAt(`${top}/${below}`).filter((root) => !isTest(`${root}${top}/${below}.py`));
}

/** The folders that a top-level module may be imported from. More than one means that it is not known. */
export function rootsOf(parts: string[], from: string | null, files: CodeFiles): string[] {
  const [top = '', below] = parts;
  const above = foldersAbove(from ?? '')
    .reverse()
    .flatMap((folder) => [folder, `${folder}src/`]);
  // A plain module has none below it.
  const hasModule = (root: string): boolean => !below && files.has(`${root}${top}.py`);
  // A package may hold only folders.
  const hasPackage = (root: string): boolean =>
    holdsCode(files.index.filesIn(`${root}${top}/`)) ||
    holdsCode(files.under(top === 'src' ? `${root}src/` : `${root}${top}/${below ?? ''}/`));
  const near = [...new Set(above)].filter(
    (root) => (hasModule(root) || hasPackage(root)) && !isPackage(root, files),
  );
  // As in Python, a folder without `__init__.py`, such as `tests/shop/`, gives way to a package.
  const regular = near.filter((it) => hasModule(it) || files.has(`${it}${top}/__init__.py`));
  if (regular.length > 0) return regular;
  const elsewhere = rootsElsewhere(parts, files);
  const isMirror = near.every((root) => isTest(`${root}module.py`));
  return isMirror && elsewhere.length > 0 ? elsewhere : near;
}
