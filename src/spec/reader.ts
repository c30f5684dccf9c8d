import { DOC_TYPES, type DocType, type Settings } from '../config/settings.js';
import { type Cache, createCache } from '../core/cache.js';
import { sha256 } from '../core/digest.js';
import { matchGlobs, type PathTest } from '../core/globs.js';
import { isFeatureDocument } from '../core/paths.js';
import { createDiscovery } from './discovery.js';
import { readDocument } from './document.js';
import { inSameFolder } from './formats/format.js';
import { FORMATS } from './formats/index.js';
import type { SpecReader } from './spec.js';

/** With the date that OpenSpec puts before a change's name, or Trellis's folder for the month. */
const ARCHIVE_FOLDER =
  /\/(archived?|completed?|done|implemented)\/(\d{4}-\d\d(-\d\d-|\/)(?=.*\/))?/i;

function matcher(globs: readonly string[]): PathTest {
  return matchGlobs(globs, { nocase: true });
}

function isMarkdown(path: string): boolean {
  return path.slice(-3).toLowerCase() === '.md';
}

/** Gives the strictest type whose globs match a path. */
function typeMatcher(
  globsOf: (type: DocType) => string[] | undefined,
): (path: string) => DocType | undefined {
  const types = DOC_TYPES.map((type) => ({ type, matches: matcher(globsOf(type) ?? []) }));
  return (path) => types.findLast(({ matches }) => matches(path))?.type;
}

/** A spec may ask for a stricter type, never for a laxer one. */
function stricter(type: DocType, asked: unknown): DocType {
  const name = typeof asked === 'string' ? asked.toLowerCase() : type;
  return DOC_TYPES.findLast((candidate) => candidate === type || candidate === name) ?? type;
}

export function createSpecReader(settings: Settings, cache: Cache = createCache()): SpecReader {
  const discover = createDiscovery();
  const listed = settings.specs?.some((glob) => !glob.startsWith('!')) === true;
  const configuredType = typeMatcher((type) => settings.doc_types[type]);
  const defaultType = typeMatcher((type) => FORMATS.flatMap((f) => f.docTypes?.[type] ?? []));

  function siblingTest(spec: string): PathTest | undefined {
    const found = discover(spec);
    if (found?.isGuess !== false && isFeatureDocument(spec)) return inSameFolder(spec);
    return found?.format.siblingTest?.(spec);
  }

  return {
    isSpec: selectSpecs(settings.specs, (path) => discover(path) !== undefined),
    isGuess: (path) => !listed && discover(path)?.isGuess === true,
    isArchived: matcher(
      FORMATS.flatMap(({ archive = [], nests }) =>
        archive.map((glob) => (nests ? `**/${glob}` : glob)),
      ),
    ),
    standsAlone: (path) => discover(path)?.format.standsAlone === true,
    unarchived: (path) => path.replace(ARCHIVE_FOLDER, '/'),
    siblingsOf(spec, paths) {
      const isSibling = siblingTest(spec);
      if (!isSibling) return [];
      return paths.filter(
        (path) => isSibling(path) && path !== spec && (isMarkdown(path) || discover(path)),
      );
    },
    read(path, text, docType) {
      const document = cache(`spec ${path} ${sha256(text)}`, text.length, () =>
        readDocument(path, text),
      );
      const byPath = configuredType(path) ?? defaultType(path) ?? 'tech';
      return { ...document, docType: docType ?? stricter(byPath, document.frontMatter.doc_type) };
    },
  };
}

/** A list of nothing but exclusions narrows the defaults, as it would otherwise match no file. */
function selectSpecs(globs: string[] | undefined, isDefaultSpec: PathTest): PathTest {
  if (!globs) return isDefaultSpec;
  if (globs.length === 0 || globs.some((glob) => !glob.startsWith('!'))) return matcher(globs);
  const isKept = matcher(['**', ...globs]);
  return (path) => isDefaultSpec(path) && isKept(path);
}
