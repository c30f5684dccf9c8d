import { markdownBlock } from '../core/escape.js';
import type { Rule, RuleStanding } from '../rules/rule.js';

const STANDINGS: Record<RuleStanding, string> = {
  measures: 'it reports what was measured.',
  earned: 'its real hits were judged worth acting on.',
  certain: 'it has few real hits, but what it says is certain and would stop the work.',
  unproven: 'it has not earned a warning, so it gives notes until `severity` raises it.',
};

/** Markdown that reads as well in a terminal as on a page. */
export function renderRule({ name, severity, category, standing, docs }: Rule): string {
  return [
    `## ${name}`,
    `${severity}, category ${category}. ${docs.summary}`,
    docs.description,
    `Standing: ${STANDINGS[standing]}`,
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
