import { insertedIntoColumns } from '../../facts/claims/column.js';
import { eachAbsent } from '../absent.js';
import { listed, remedyWith } from '../wording.js';
import { lineEvidence } from '../evidence.js';
import type { Rule } from '../rule.js';

export const columnMissing: Rule = {
  name: 'COLUMN_MISSING',
  category: 'SCHEMA',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: "An `INSERT` in the spec's code lists a column that its table lacks.",
    description:
      "The table is as the repository's `.sql` files leave it, applied in the order of their names. A column that a step, or a migration in another language, may add raises nothing. It needs no `schema_files`.",
    wrong: 'INSERT INTO orders (id, buyer_mail) VALUES (1, NULL)',
    right: 'INSERT INTO orders (id, buyer_email) VALUES (1, NULL)',
  },
  check: eachAbsent(
    insertedIntoColumns,
    ({ table, name }, { near, lack: { definition, columns } }) => ({
      subject: `${table}.${name}`,
      title: `The table \`${table}\` has no column \`${name}\``,
      message: `The spec inserts into \`${name}\`. The SQL files give \`${table}\` only ${listed(columns)}.`,
      remedy: remedyWith(near, 'add a migration for the column'),
      evidence: [lineEvidence(definition.path, definition.line, definition.text)],
    }),
  ),
};
