import type { Change } from './change.js';
import { type Concern, isBlocker } from '../core/concern.js';
import { standingDebates } from '../model/debate/outcome.js';
import type { Memo } from './memo.js';

/** What the next inspection of this pull request could not find out by itself. */
export function nextMemo(change: Change, concerns: readonly Concern[]): Memo {
  const drifted = new Set(
    concerns.filter((it) => it.drift && isBlocker(it)).map(({ spec }) => spec),
  );
  return {
    anchors: change.specs
      .filter(({ document, anchor }) => anchor.from === 'edit' && drifted.has(document.path))
      .map(({ document, digest, anchor }) => ({
        spec: document.path,
        digest,
        commit: anchor.commit,
        ...(anchor.commits.length > 1 && { commits: anchor.commits }),
      })),
    reproductions: change.debug.flatMap(({ reproduction }) => reproduction ?? []),
    reviews: change.review.reviews,
    debates: standingDebates(change),
  };
}
