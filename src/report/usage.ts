import { isOfReview } from '../core/concern.js';
import { counted } from '../core/wording.js';
import type { ModelUsage } from '../model/usage.js';
import type { Report } from './schema.js';

/** What a model cost, as far as that is known, and how many of its findings did not hold. */
export function usageText(usage: ModelUsage): string {
  const { requests, input_tokens, cached_tokens, output_tokens, dropped_findings } = usage;
  const cached = cached_tokens > 0 ? ` (${cached_tokens} cached)` : '';
  const tokens = `, ${input_tokens} tokens in${cached}, ${output_tokens} out`;
  return [
    requests > 0 && `${counted(requests, 'request')}${input_tokens > 0 ? tokens : ''}.`,
    dropped_findings > 0 && `Dropped ${counted(dropped_findings, 'finding')} for lack of evidence.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function reviewText({ concerns }: Report, usage: ModelUsage): string {
  const count = concerns.filter(isOfReview).length;
  return `Review: ${counted(count, 'finding')} with evidence. ${usageText(usage)}`.trim();
}
