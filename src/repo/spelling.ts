import { posix } from 'node:path';
import { hasKnownExtension, isProse, isSourceCode } from '../core/file-kinds.js';
import { extensionOf, fileNameOf, folderOf, foldersAbove, isOfTheMachine } from '../core/paths.js';
import type { SpecDocument, Step } from '../spec/spec.js';
import { PRODUCTS } from '../vocabulary/code.js';
import type { PathIndex } from './path-index.js';

/** Of `shared/.../data/Cart.kt`, only the end can be looked up. */
const ELIDED_START = /^(.*\/)?(\.{3}|…)\/(?=.)/;
const IN_HOME_PROJECT = /^(?:\/(?:Users|home)\/[^/]+|[A-Z]:\/Users\/[^/]+)\/(?!\.)(.+)$/;
const ON_A_HOST = /^[\w.-]+\.(com|org|net|io|dev|ai|app|co)\//;

/** A step's text as a path. */
export interface Spelling {
  path: string;
  /** `rooted` began with a slash; `home` with the author's home folder, of which a project is left. */
  start: 'anywhere' | 'rooted' | 'spec' | 'home';
}

/** Null for a path outside the repository. */
export function spellingOf({ text, form }: Step, spec: string): Spelling | null {
  const written = text
    .replace(/^@(?=[^/]|\/(Users|home)\/)/, '')
    .replace(ELIDED_START, '')
    .replace(/\/$/, '');
  const inProject = IN_HOME_PROJECT.exec(written)?.[1];
  if (inProject !== undefined) return { path: inProject, start: 'home' };
  if (isOfTheMachine(written) || ON_A_HOST.test(written)) return null;
  if (/^@?\//.test(written)) return { path: written.replace(/^@?\//, ''), start: 'rooted' };
  if (form !== 'link' && !written.startsWith('../')) {
    const isPlain = /^\w/.test(written) && !/\/[./]/.test(written);
    return { path: isPlain ? written : posix.normalize(written), start: 'anywhere' };
  }
  // A draft outside the repository links from its root.
  const path = posix.join(posix.isAbsolute(spec) ? '' : folderOf(spec), written);
  return path.startsWith('..') ? null : { path, start: 'spec' };
}

/** The folders in the author's home under which a spec names files of this repository, deepest first. */
export function checkoutsOf({ path: spec, steps }: SpecDocument, files: PathIndex): string[] {
  const roots = steps.flatMap((step) => {
    const { path = '', start } = spellingOf(step, spec) ?? {};
    // Every project has a `README.md`, so only a path with a folder tells.
    const folders = start === 'home' ? foldersAbove(path).slice(1, -1) : [];
    return folders.find((folder) => files.exact(path.slice(folder.length))) ?? [];
  });
  return [...new Set(roots)].sort((one, other) => other.length - one.length);
}

export function isInHome(text: string): boolean {
  return IN_HOME_PROJECT.test(text.replace(/^@/, ''));
}

/** Products read and write such files, so a bare name of one need not be this repository's. */
export function isDataFile(path: string): boolean {
  return /\.(json|ya?ml|toml|ini|xml|csv|txt|md|html)$/i.test(path);
}

/** With no file to show for it, `shop.cart` or `Next.js` is just a word. */
export function looksLikeFile(path: string, files: PathIndex): boolean {
  const name = fileNameOf(path);
  const isProduct = extensionOf(name) === 'js' && PRODUCTS.has(name.slice(0, -3).toLowerCase());
  if (isProduct && !/^[a-z.].*\/[a-z]/.test(path)) return false;
  if (!name.includes('.')) return /file$/.test(name);
  if (name.lastIndexOf('.') === 0) return name !== path;
  // `.test.ts` and `.ja.md` are the ends of names.
  if (path.startsWith('.') && name === path && (isProse(name) || isSourceCode(name))) return false;
  const extension = extensionOf(name);
  return hasKnownExtension(name) || (name !== path && files.hasExtension(extension));
}
