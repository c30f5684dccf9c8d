import type { Repository } from '../../core/ports/repository.js';
import { textField } from '../../spec/front-matter.js';
import type { SpecDocument } from '../../spec/spec.js';

/** Only a hash pins a commit: a branch's name would move, and hide the drift. */
export async function pinnedCommit(
  repository: Repository,
  document: SpecDocument,
  key: string,
): Promise<string | null> {
  const hash = textField(document, key)?.text ?? '';
  return /^[\da-f]{4,64}$/i.test(hash) ? repository.commitOf(hash) : null;
}
