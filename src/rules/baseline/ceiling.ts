import type { Change } from '../../engine/change.js';
import type { Finding } from '../../engine/rule.js';

/** Ticking a box must not cost a blocker that leaving it empty would have avoided. */
export function baselineCeiling({ specs }: Change): Finding['atMost'] {
  return specs.every(({ edit }) => edit === 'ticked') ? 'WARN' : undefined;
}
