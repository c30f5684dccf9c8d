import { markdownBlock } from '../core/escape.js';
import type { Rule } from '../rules/rule.js';

/** Markdown that reads as well in a terminal as on a page. */
export function renderRule({ name, severity, category, docs }: Rule): string {
  return [
    `## ${name}`,
    `${severity}, category ${category}. ${docs.summary}`,
    docs.description,
    'Wrong:',
    markdownBlock(docs.wrong, 'text'),
    'Right:',
    markdownBlock(docs.right, 'text'),
  ].join('\n\n');
}

export function renderRuleList(rules: readonly Rule[]): string {
  const width = Math.max(...rules.map(({ name }) => name.length));
  const row = ({ name, severity, docs }: Rule): string =>
    `${name.padEnd(width)}  ${severity.padEnd(7)}  ${docs.summary}`;
  return rules.map(row).join('\n');
}
