import { posix } from 'node:path';
import type { Claim } from '../spec.js';
import type { Block } from '../markdown/blocks.js';

/** A plan's task writes each of its `<files>`, new or not, unless its prose says that one exists. */
export function withTaskFiles(claims: Claim[], fileTags: readonly Block[]): Claim[] {
  let task = -1;
  const keyed = claims.map((claim) => {
    while ((fileTags[task + 1]?.line ?? Infinity) <= claim.line) task++;
    return { claim, key: task === -1 ? null : `${task} ${posix.basename(claim.text)}` };
  });
  const existing = new Set(
    keyed
      .filter(({ claim }) => ['modify', 'delete', 'edit'].includes(claim.stance))
      .map(({ key }) => key),
  );
  return keyed.map(({ claim, key }) =>
    claim.stance === 'list' && key !== null && !existing.has(key)
      ? { ...claim, stance: 'touch' }
      : claim,
  );
}
