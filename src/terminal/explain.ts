import { closest } from 'fastest-levenshtein';
import { ConfigError } from '../core/errors.js';
import { renderRule, renderRuleList } from '../report/rule-docs.js';
import { RULES } from '../rules/index.js';

export function explain(typed?: string): string {
  if (typed === undefined) return renderRuleList(RULES);
  const name = typed.toUpperCase().replaceAll('-', '_');
  const rule = RULES.find((known) => known.name === name);
  if (rule) return renderRule(rule);
  const nearest = closest(
    name,
    RULES.map((known) => known.name),
  );
  throw new ConfigError(
    `There is no rule ${typed}; did you mean ${nearest}? \`pre-gauntlet explain\` lists them all.`,
  );
}
