import type { Evidence } from '../../domain/concern.js';
import type { Plan } from '../../domain/plan.js';
import { shortened } from '../../domain/wording.js';

export function quoteLine(plan: Plan, line: number): Evidence {
  const excerpt = shortened(plan.lines[line - 1]?.trim() ?? '', 400);
  return { type: 'FILE_CONTENT', source: `${plan.path}:${line}`, excerpt };
}
