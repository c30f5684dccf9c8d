import { countsAsWork, isAttachment, isGenerated } from '../../core/file-kinds.js';
import { groupBy } from '../../core/group.js';
import { lazy, once } from '../../core/once.js';
import { type FileContent, textOf } from '../../core/ports/repository.js';
import type { Redact } from '../../core/redaction.js';
import type { Snapshot } from '../../repo/snapshot.js';

/** More than the rules read, since a lock file or a schema's dump may hold the answer. */
export const MAX_TEXT_BYTES = 16_000_000;
const MAX_KEPT_CHARACTERS = 100_000_000;
const BATCH = 500;

/** Not worth fetching to find out. Pictures and logs are `isAttachment`. */
const BINARY = /\.(ico|woff2?|[ot]tf|eot|zip|t?gz|jar|wasm|so|dll|exe|bin|mp3|wav|ogg|psd)$/i;

/** Some of the files that a search goes through. */
interface TextBatch {
  texts: [path: string, text: string][];
  /** How many may hold text, and were too large or withheld. */
  unread: number;
}

/** The snapshot as a model may see it. */
export interface ModelFiles {
  snapshot: Snapshot;
  redact: Redact;
  content(path: string): Promise<FileContent | undefined>;
  /** A file's text as it may be shown. */
  redacted(path: string, text: string): string;
  /** The texts of the files that `within` accepts, source code first. They are not yet redacted. */
  scan(within: (path: string) => boolean): AsyncIterable<TextBatch>;
}

function mayBeText(path: string): boolean {
  return !BINARY.test(path) && (!isAttachment(path) || /\.(svg|log|har)$/i.test(path));
}

export function openModelFiles(snapshot: Snapshot, redact: Redact): ModelFiles {
  const { entries } = snapshot;
  const kept = new Map<string, FileContent>();
  let keptCharacters = 0;

  // A link's target is searched under its own name.
  const searched = lazy(() => {
    const paths = entries.keys().filter((it) => entries.get(it)?.kind === 'file' && mayBeText(it));
    const groups = groupBy(paths, (path) => countsAsWork(path) && !isGenerated(path));
    return [...(groups.get(true) ?? []), ...(groups.get(false) ?? [])];
  });

  async function read(paths: string[]): Promise<TextBatch> {
    const contents = new Map(paths.map((path) => [path, kept.get(path)]));
    const fresh = paths.filter((path) => !contents.get(path));
    for (const [path, content] of await snapshot.readAvailable(fresh, MAX_TEXT_BYTES)) {
      contents.set(path, content);
      if (kept.has(path) || keptCharacters > MAX_KEPT_CHARACTERS) continue;
      kept.set(path, content);
      keptCharacters += textOf(content)?.length ?? 0;
    }
    const batch: TextBatch = { texts: [], unread: 0 };
    for (const [path, content] of contents) {
      if (content?.kind === 'text') batch.texts.push([path, content.text]);
      else if (content?.kind !== 'binary') batch.unread += 1;
    }
    return batch;
  }

  return {
    snapshot,
    redact,
    content: async (path) => (await snapshot.read([path], MAX_TEXT_BYTES)).get(path),
    redacted: once(
      (_path: string, text: string) => redact(text),
      ([path]) => path,
    ),
    async *scan(within) {
      const paths = searched().filter(within);
      // Asking for no bytes makes a blobless clone fetch them all at once.
      await snapshot.readAvailable(
        paths.filter((path) => !kept.has(path)),
        0,
      );
      for (let start = 0; start < paths.length; start += BATCH) {
        yield await read(paths.slice(start, start + BATCH));
      }
    },
  };
}
