import type { Settings } from '../../config/settings.js';
import { shortenedAtWord } from '../../core/wording.js';
import { type Context, notRun } from '../context.js';
import type { CheckedSpec } from '../specs/checked.js';
import { isSchemaFileOf, matchSchemaEntry, schemaEntriesOf } from './projects.js';
import type { SchemaFile } from './results.js';

/** A schema is read whole, for its hash and its tables, and then cut to `file_max_bytes`. */
export const MAX_SCHEMA_BYTES = 20_000_000;

const NOT_READ =
  'This schema file was not read: it is binary, too large, a credentials file or a link out of the repository.';

/** A debug spec is about the data layer when it names a schema file. */
export function wantsSchemas(settings: Settings, spec: CheckedSpec): boolean {
  const { docType } = spec.document;
  if (settings.doc_type_rules[docType].require_schema) return true;
  const isSchema = isSchemaFileOf(settings, [spec]);
  return (
    docType === 'debug' &&
    spec.references.some(({ targetPath }) => targetPath && isSchema(targetPath))
  );
}

/** Cuts at a line's end where there is one, so that no secret is left half. */
function firstBytes(text: string, maxBytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes));
  if (read === text.length) return text;
  return text.slice(0, text.lastIndexOf('\n', read - 1) + 1) || shortenedAtWord(text, read - 2);
}

/** The files that `schema_files` selects for the specs, and the entries that select none. */
export function schemaPathsOf(context: Context): Record<'paths' | 'missing', string[]> {
  const { settings, merged, specs } = context;
  const wanting = specs.filter((spec) => wantsSchemas(settings, spec));
  const matches = schemaEntriesOf(settings, wanting).map((entry) => ({
    entry,
    paths: merged.entries.has(entry)
      ? [entry]
      : merged.entries.keys().filter(matchSchemaEntry(entry)).sort(),
  }));
  return {
    paths: matches.flatMap(({ paths }) => paths),
    missing: matches.filter(({ paths }) => paths.length === 0).map(({ entry }) => entry),
  };
}

export async function schemasOf({ settings, merged, ask, skip }: Context): Promise<SchemaFile[]> {
  const contents = await merged.read(ask(schemaPathsOf).paths, MAX_SCHEMA_BYTES);
  return [...contents].flatMap(([path, content]) => {
    if (content.kind !== 'text') {
      skip(notRun(path, NOT_READ));
      return [];
    }
    const text = firstBytes(content.text, settings.file_max_bytes);
    return { path, sha256: content.sha256, text, truncated: text !== content.text };
  });
}
