import { parse as parseToml } from 'smol-toml';
import { isPair, isScalar, isSeq, parseDocument, visit } from 'yaml';
import { ConfigError, messageOf } from '../core/errors.js';
import { MENTIONS_OUR_TABLE, ourTable } from './pyproject.js';

const MAX_BRACKETS = 5000;
const MAX_INDENT = 200;
const TEXT_KEYS: unknown[] = ['base_branch', 'name', 'root', 'environment'];

/** Nesting in the thousands overflows the YAML parser's stack, which can end the whole process. */
function isTooDeep(text: string): boolean {
  return (
    text.split(/[[{]/).length > MAX_BRACKETS ||
    text.split('\n').some((line) => line.search(/[^ ?:-]|$/) > MAX_INDENT)
  );
}

function fromYaml(text: string): unknown {
  if (isTooDeep(text)) throw new Error('it has too many brackets or levels to be settings.');
  const document = parseDocument(text);
  if (document.errors[0]) throw document.errors[0];
  visit(document, {
    // `[sleep, 10]` and `base_branch: 1.10` mean the text that was typed.
    Scalar(_key, scalar, ancestors) {
      const parent = ancestors.at(-1);
      const isText = isPair(parent) && isScalar(parent.key) && TEXT_KEYS.includes(parent.key.value);
      if (scalar.value !== null && (isText || isSeq(parent))) scalar.value = scalar.source;
    },
    // A key whose values are all commented out is unset.
    Pair: (_key, { value }) => (isScalar(value) && value.value === null ? visit.REMOVE : undefined),
  });
  // YAML reads `!docs/x.md` as a tag, which would silently drop the exclusion.
  const tag = document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (tag) throw new Error(`a value that starts with \`!\` needs quotes. ${tag.message}`);
  return document.toJS() ?? {};
}

/** Gives undefined for a `pyproject.toml` without our table. */
function fromToml(path: string, text: string): unknown {
  const isPyproject = path.endsWith('pyproject.toml');
  // Another tool's broken file must not stop a check.
  if (isPyproject && !MENTIONS_OUR_TABLE.test(text)) return undefined;
  const document = parseToml(text);
  return ourTable(document) ?? (isPyproject || 'tool' in document ? undefined : document);
}

function likelyCause(text: string): string {
  if (/^```/m.test(text)) return '\nThe file has a Markdown code fence; remove those lines.';
  const withoutComments = text.replace(/#.*/g, '');
  if (/[“”‘’]/.test(withoutComments)) return '\nThe file has curly quotes; use straight ones (").';
  return withoutComments.includes('\uFFFD') ? '\nThe file is not UTF-8; save it as UTF-8.' : '';
}

export function parseSettingsText(path: string, saved: string): unknown {
  // Text pasted from a web page is indented with non-breaking spaces.
  const text = saved.replaceAll('\u00A0', ' ').replace(/\r\n?/g, '\n');
  try {
    return /\.toml$/i.test(path) ? fromToml(path, text) : fromYaml(text);
  } catch (error) {
    throw new ConfigError(`${path}: ${messageOf(error).trimEnd()}${likelyCause(text)}`);
  }
}
