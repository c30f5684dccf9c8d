import { distance } from 'fastest-levenshtein';
import { parse as parseToml } from 'smol-toml';
import { isPair, isScalar, isSeq, parseDocument, visit } from 'yaml';
import * as z from 'zod/mini';
import { ConfigError, messageOf } from '../core/errors.js';

const MAX_BRACKETS = 5000;
const MAX_INDENT = 200;
const TEXT_KEYS: unknown[] = ['base_branch', 'name', 'root', 'environment'];

const pyprojectSchema = z.object({
  tool: z.object({ 'adversarial-spec': z.record(z.string(), z.unknown()) }),
});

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
  if (isPyproject && !text.includes('adversarial-spec')) return undefined;
  const document = parseToml(text);
  const tables = pyprojectSchema.safeParse(document).data?.tool['adversarial-spec'];
  if (!tables) return isPyproject ? undefined : document;
  const misspelt = Object.keys(tables).find((key) =>
    [1, 2].includes(distance(key, 'compatibility')),
  );
  if (misspelt)
    throw new Error(`\`${misspelt}\` is not a known table; did you mean \`compatibility\`?`);
  return tables['compatibility'];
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
