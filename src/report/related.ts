import type { RelatedFile } from '../code/related/rank.js';
import { markdownCode, markdownSentence } from './escape.js';
import { folded, type Layout, paragraphs } from './markdown-concerns.js';
import type { Report } from './schema.js';

/** The report has more. Further down, few are worth a reader's time. */
const MAX_SHOWN = 5;

export function shownOf(related: readonly RelatedFile[]): RelatedFile[] {
  return related.slice(0, MAX_SHOWN);
}

/** Folded, and the first thing to go when room is short. */
export function relatedList({ specs }: Report, layout: Layout): string | false {
  const lists = specs
    .filter(({ related }) => related.length > 0)
    .map(({ path, related }) => {
      const items = shownOf(related).map(
        (file) => `- ${markdownCode(file.path)} ${markdownSentence(file.reason)}`,
      );
      return paragraphs(`Not in ${markdownCode(path)}:`, items.join('\n'));
    });
  const isShown = lists.length > 0 && layout.evidence > 0;
  return isShown && folded('Files that may need a change too', paragraphs(...lists));
}
