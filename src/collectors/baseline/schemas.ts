import { shortenedAtWord } from '../../core/wording.js';
import type { Baseline } from './results.js';
import type { CheckedSpec } from '../../engine/change.js';
import { textOf } from '../../core/ports/repository.js';
import type { Settings } from '../../config/settings.js';
import type { Sources } from '../../engine/sources.js';
import { isSchemaFileOf, matchSchemaEntry, schemaEntriesOf } from './projects.js';

/** A schema is read whole, for its hash and its tables, and then cut to `file_max_bytes`. */
const MAX_SCHEMA_BYTES = 20_000_000;

/** A debug spec is about the data layer when it names a schema file. */
export function wantsSchemas(settings: Settings, spec: CheckedSpec): boolean {
  const { docType } = spec.document;
  if (settings.doc_type_rules[docType].require_schema) return true;
  const isSchema = isSchemaFileOf(settings, [spec]);
  return docType === 'debug' && spec.references.some(({ meant }) => meant && isSchema(meant));
}

/** Cuts at a line's end where there is one, so that no secret is left half. */
function firstBytes(text: string, maxBytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes));
  if (read === text.length) return text;
  return text.slice(0, text.lastIndexOf('\n', read - 1) + 1) || shortenedAtWord(text, read - 2);
}

export async function collectSchemas(
  { settings, merged, base }: Sources,
  specs: CheckedSpec[],
): Promise<
  Pick<Baseline, 'schemas' | 'missingSchemas' | 'skipped'> & {
    onBase: { path: string; text: string }[];
  }
> {
  const matches = schemaEntriesOf(settings, specs).map((entry) => ({
    entry,
    paths: merged.entries.has(entry)
      ? [entry]
      : merged.entries.keys().filter(matchSchemaEntry(entry)).sort(),
  }));
  const paths = matches.flatMap((match) => match.paths);
  const contents = [...(await merged.read(paths, MAX_SCHEMA_BYTES))];
  const onBase = [...(await base.read(paths, MAX_SCHEMA_BYTES))];
  return {
    missingSchemas: matches.filter((match) => match.paths.length === 0).map(({ entry }) => entry),
    schemas: contents.flatMap(([path, content]) => {
      if (content.kind !== 'text') return [];
      const text = firstBytes(content.text, settings.file_max_bytes);
      return { path, sha256: content.sha256, text, truncated: text !== content.text };
    }),
    skipped: contents
      .filter(([, content]) => content.kind !== 'text')
      .map(([path]) => ({
        what: path,
        why: 'This schema file was not read: it is binary, too large, a credentials file or a link out of the repository.',
      })),
    onBase: onBase.map(([path, content]) => ({ path, text: textOf(content) ?? '' })),
  };
}
