import * as z from 'zod/mini';
import { readJson, table } from '../manifest.js';

const composerSchema = z.object({
  scripts: table,
  'scripts-aliases': z._default(z.record(z.string(), z.array(z.string())), {}),
});

/** The names that `composer run` takes. Null if it is not a valid composer.json. */
export function readComposerScripts(text: string | undefined): string[] | null {
  const manifest = readJson(text, composerSchema);
  return (
    manifest && [
      ...Object.keys(manifest.scripts),
      ...Object.values(manifest['scripts-aliases']).flat(),
    ]
  );
}
