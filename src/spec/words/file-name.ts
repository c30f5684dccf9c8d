import { withPlainHyphens } from '../../core/paths.js';
import type { CitedLines, Form, Shape } from '../spec.js';
import { expandBraces } from './braces.js';

export const MAX_NAME_LENGTH = 400;

const NAME_CHARACTERS =
  /^[\p{L}\p{M}\p{N}\p{Extended_Pictographic}\uFFFD _.\-+@~$%#&/*?,()[\]{}<>…]+$/u;
const EXTENSION = /\.\d?[a-z][\w-]{0,15}$/i;
const WITHOUT_EXTENSION =
  /^((Docker|Container|Make|make|Gem|Proc|Rake|Jenkins|Vagrant|Caddy|Just|just|Pip|Pod|Brew|Tilt|Earth)file|LICEN[SC]E|CODEOWNERS|README|CHANGELOG|gradlew)$/;
const PLACEHOLDER =
  /[*?{}<>…%]|\$[A-Z_(]|\.\.\.(?![\w-]+\])|(^|\/)path\/to\/|(?<![A-Za-z])(X{2,}|x{3,}|N{2,}|YYYY)(?![A-Za-z])|(^|\/)(your[-_]|xx[._-])|^file(name)?\.|\[[^\]/]*\][-_]|[-_]\[|\[[\w]+[- ][\w -]+\]/;
const ABBREVIATION = /^(e\.g|i\.e|a\.k\.a|and\/or|n\/a|w\/o?)$/i;
/** `a.ts/b.ts` is two files, while `next.js/` or `app.d/` may be one folder. */
const JOINED_FILES =
  /(?<=\w\.(?:tsx?|jsx|py|go|rs|rb|md|json|ya?ml|java|cs|css|html))\/(?=[^/]+\.\w+$)/;

/** In "a.ts–add a check", the dash is no hyphen. */
const DASH_AFTER_FILE = /\.[a-z]+–/i;

const LINES = /(?::L?|#L)(\d+)(?::\d+)?((?: ?[\u2010-\u2013~,-] ?L?\d+)*)\+?$/;
const SYMBOL = /(?:::?|#)([A-Za-z_$][\w$.:]*(?:\([^()]*\))?)$/;
const PERMALINK =
  /^https?:\/\/(?:github\.com\/[^/]+\/[^/]+|gitlab\.[^/]+\/.+?\/-)\/(?:blob|tree|raw)\/[^/]+\/([^#?]+)/;

export interface FileName {
  /** Several for a brace set. */
  paths: string[];
  shape: Shape;
  form: Form;
  lines: CitedLines | null;
  /** The `run()` of `a.rs::run()`. */
  symbol: string | null;
}

/** Reads a word as a path, if it has the look of one. Whether it is one, only the repository knows. */
export function parseFileName(word: string, form: Form): FileName | null {
  if (word.length > MAX_NAME_LENGTH) return null;
  if (/^[\w-]*$/.test(word) && !WITHOUT_EXTENSION.test(word)) return null;
  if (word.includes('://')) return parsePermalink(word);
  const written = withForwardSlashes(word);
  const path = withoutSuffix(written);
  if (DASH_AFTER_FILE.test(path)) return null;
  const paths = expandBraces(withPlainHyphens(path)).flatMap((member) =>
    member.split(JOINED_FILES),
  );
  const shape = shapeOf(paths[0] ?? '');
  if (shape === null) return null;
  const suffix = written.slice(path.length);
  const isAnchor = suffix.startsWith('#') && !suffix.endsWith(')');
  const lines = linesOf(written);
  const symbol = lines || isAnchor ? null : (SYMBOL.exec(suffix)?.[1] ?? null);
  return { paths, shape, form, lines, symbol };
}

export function parseLinkTarget(target: string): FileName | null {
  if (/^(#|mailto:|\/\/)/.test(target)) return null;
  if (target.includes('://')) return parsePermalink(target);
  return parseFileName(decoded(target.replace(/\?.*/, '')), 'link');
}

/** The line of a permalink is that of its commit, so it is not kept. */
function parsePermalink(url: string): FileName | null {
  const path = PERMALINK.exec(url)?.[1];
  return path === undefined ? null : parseFileName(decoded(path), 'permalink');
}

function decoded(text: string): string {
  try {
    return decodeURI(text);
  } catch {
    return text;
  }
}

/** A backslash is a Windows separator, unless it is Markdown's escape in a path that has slashes. */
function withForwardSlashes(word: string): string {
  if (!word.includes('\\')) return word;
  const escapesOnly = word.includes('/') || !/\\[^_*[\]()]/.test(word);
  return (escapesOnly ? word.replace(/\\([_*[\]()])/g, '$1') : word).replace(/\\+/g, '/');
}

function withoutSuffix(word: string): string {
  const cut = /(?<=\.\w{1,15}|file)[:#]/.exec(word)?.index;
  return cut === undefined ? word.replace(LINES, '') : word.slice(0, cut);
}

function linesOf(word: string): CitedLines | null {
  const [, start, rest] = LINES.exec(word) ?? [];
  if (start === undefined) return null;
  const numbers = [start, ...(rest?.match(/\d+/g) ?? [])].map(Number);
  return { text: word, first: Math.min(...numbers), last: Math.max(...numbers) };
}

/** Most names pass the first test, which spares compiling the Unicode classes. */
function isSpeltAsName(path: string): boolean {
  return /^[a-z][\w./-]*$/i.test(path) || (NAME_CHARACTERS.test(path) && /\p{L}/u.test(path));
}

function shapeOf(path: string): Shape | null {
  if (!isSpeltAsName(path) || ABBREVIATION.test(path)) return null;
  const name = path.slice(path.lastIndexOf('/') + 1);
  const isFile = EXTENSION.test(name) || WITHOUT_EXTENSION.test(name);
  const isCall = /[()]/.test(path) && !/\([^()/]*\)[^/]*\/|[ -]\(\w+\)\./.test(path);
  if (isCall || path.includes('//') || (!isFile && name === path)) return null;
  // `sync.Mutex` is a type.
  if (/^\w+\.(?!Dockerfile|Rproj)[A-Z][a-z]{3,}\w*$/.test(path)) return null;
  if (PLACEHOLDER.test(path)) return 'pattern';
  if (name === '') return 'folder';
  return isFile ? 'file' : 'unsure';
}
