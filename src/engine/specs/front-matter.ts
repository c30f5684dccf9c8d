import type { Repository } from '../../core/ports/repository.js';
import type { SpecDocument } from '../../spec/spec.js';

export function frontMatterText({ frontMatter }: SpecDocument, key: string): string | undefined {
  const value = frontMatter[key];
  return typeof value === 'string' && value.trim() !== '' ? value.trim() : undefined;
}

export function frontMatterLine({ text }: SpecDocument, key: string): number {
  return text.split('\n').findIndex((line) => line.startsWith(`${key}:`)) + 1 || 1;
}

/** Only a hash pins a commit: a branch's name would move, and hide the drift. */
export async function pinnedCommit(
  repository: Repository,
  document: SpecDocument,
  key: string,
): Promise<string | null> {
  const hash = frontMatterText(document, key) ?? '';
  return /^[\da-f]{4,64}$/i.test(hash) ? repository.commitOf(hash) : null;
}
