import { type Concern, isBlocker } from '../core/concern.js';
import { reproductionsOf } from '../facts/baseline/reproduce.js';
import { standingDebates } from '../model/debate/outcome.js';
import { type ReviewContext, reviewOf } from '../model/review/review.js';
import type { Memo } from './memo.js';

/** What the next inspection of this pull request could not find out by itself. */
export async function nextMemo(
  context: ReviewContext,
  concerns: readonly Concern[],
): Promise<Memo> {
  const drifted = new Set(concerns.filter(isBlocker).flatMap(({ drift }) => drift?.specs ?? []));
  return {
    anchors: context.specs
      .filter(({ document, anchor }) => anchor.from === 'edit' && drifted.has(document.path))
      .map(({ document, digests: [digest = ''], anchor }) => ({
        spec: document.path,
        digest,
        commit: anchor.commit,
        ...(anchor.commits.length > 1 && { commits: anchor.commits }),
      })),
    reproductions: (await context.answered(reproductionsOf)) ?? [],
    reviews: (await context.ask(reviewOf)).reviews,
    debates: standingDebates(context.request.memo?.debates ?? [], context),
  };
}
