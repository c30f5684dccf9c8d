import type { Change } from '../../domain/change.js';
import type { Evidence } from '../../domain/concern.js';
import { once } from '../../domain/once.js';
import { shortened } from '../../domain/wording.js';

const MAX_QUOTE_LENGTH = 400;

/** Gives a line of a spec as evidence. */
export function specLines({ specs }: Change): (spec: string, line: number) => Evidence {
  const linesOf = once((path: string) =>
    specs.find(({ document }) => document.path === path)?.document.text.split('\n'),
  );
  return (spec, line) => ({
    type: 'FILE_CONTENT',
    source: `${spec}:${line}`,
    excerpt: shortened(linesOf(spec)?.[line - 1]?.trim() ?? '', MAX_QUOTE_LENGTH),
  });
}
