import { shownOf } from '../code/related/rank.js';
import { markdownCode, markdownSentence } from '../core/escape.js';
import { folded, type Layout, paragraphs } from './markdown-concerns.js';
import type { Report } from './schema.js';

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
