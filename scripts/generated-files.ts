import * as z from 'zod/mini';
import { settingsSchema } from '../src/config/schema.js';
import { reportSchema } from '../src/report/schema.js';
import { renderRule } from '../src/report/rule-docs.js';
import { RULES } from '../src/rules/index.js';
import { topLevelFiles } from './plugin.js';

/** As input, an object allows further keys, so a later report still fits an earlier schema. */
function jsonSchema(title: string, schema: z.ZodMiniType): string {
  const generated = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
  return `${JSON.stringify({ title, ...generated }, null, 2)}\n`;
}

function rulesReference(): string {
  const rows = RULES.map(
    ({ name, severity, docs }) =>
      `| [${name}](#${name.toLowerCase()}) | ${severity} | ${docs.summary} |`,
  );
  const sections = [
    '<!-- Written by `npm run generate` from the rules themselves. -->',
    '# Rules',
    '"The repository" is the tip of base with the changes of the branch applied. `severity` in the [settings](settings.md) changes a level or turns a rule off; a case that a rule calls doubtful is never raised. `pre-gauntlet explain RULE` prints a section of this page.',
    ['| Rule | Severity | Raised when |', '| --- | --- | --- |', ...rows].join('\n'),
    ...RULES.map(renderRule),
  ];
  return `${sections.join('\n\n')}\n`;
}

/** The committed files that derive from the source. A test holds them current. */
export function generatedFiles(): Record<string, string> {
  const settings = settingsSchema(RULES);
  return {
    'schemas/settings.schema.json': jsonSchema('Pre-Gauntlet settings', settings),
    'schemas/report.schema.json': jsonSchema('Pre-Gauntlet report', reportSchema),
    'docs/rules.md': rulesReference(),
    ...topLevelFiles(),
  };
}
