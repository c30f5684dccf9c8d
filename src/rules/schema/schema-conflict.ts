import type { Finding, Rule } from '../../engine/rule.js';
import type { TableConflict } from './facts.js';
import { lineEvidence } from '../evidence.js';

function wording(
  conflict: TableConflict,
  subject: string,
): Pick<Finding, 'title' | 'message' | 'remedy'> {
  const { column, definition, suggestion } = conflict;
  const kind = column === null ? 'table' : 'column';
  const where = definition ? `\`${definition.path}\`` : 'the schema';
  if (conflict.problem === 'exists') {
    return {
      title: `The ${kind} \`${subject}\` already exists`,
      message: `The spec creates the ${kind} \`${subject}\`, which ${where} already defines.`,
      remedy: `Plan a change to the existing ${kind}, or give the new one another name.`,
    };
  }
  return {
    title: `The ${kind} \`${subject}\` does not exist`,
    message: `The spec alters the ${kind} \`${subject}\`, which ${where} does not define.`,
    remedy: suggestion
      ? `Write \`${suggestion}\` if you mean that ${kind}, or create it first.`
      : `Correct the name, or create the ${kind} first.`,
  };
}

function findingOf(conflict: TableConflict): Finding {
  const { spec, line, table, column, definition } = conflict;
  const subject = column === null ? table : `${table}.${column}`;
  const quotes = [{ path: spec, line, text: conflict.statement }, definition ?? []].flat();
  return {
    spec,
    line,
    subject,
    ...wording(conflict, subject),
    suggestion: conflict.suggestion,
    fingerprint: conflict.problem,
    evidence: quotes.map((quote) => lineEvidence(quote.path, quote.line, quote.text)),
  };
}

export const schemaConflict: Rule = {
  name: 'SCHEMA_CONFLICT',
  category: 'SCHEMA',
  severity: 'WARN',
  grounding: true,
  docs: {
    summary: "The spec's SQL creates a table or column that exists, or alters one that does not.",
    description:
      'Compares `CREATE TABLE`, `ALTER TABLE` and `DROP TABLE` in the spec with the SQL and Prisma ' +
      'files in `schema_files`, as they are on base. Migrations are applied in the order of their ' +
      'names. Ticked tasks, `IF [NOT] EXISTS`, the old lines of an edited spec, and whatever the ' +
      'spec or a sibling creates first raise nothing.',
    wrong: 'ALTER TABLE users ADD COLUMN email text; -- users already has email',
    right: 'ALTER TABLE users ALTER COLUMN email SET NOT NULL;',
  },
  check: ({ tables }) => tables.conflicts.map(findingOf),
};
