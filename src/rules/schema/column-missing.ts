import type { CodeFiles } from '../../code/files.js';
import { nearestName } from '../../code/nearest.js';
import { tooLarge, tooMany } from '../../code/skip.js';
import { keyOf } from '../../code/tables/edit.js';
import { insertedColumns } from '../../code/tables/inserts.js';
import { readSchema, type Schema } from '../../code/tables/schema.js';
import { flatMapAsync } from '../../core/group.js';
import { wholeWord } from '../../core/words.js';
import { openListings } from '../../facts/code/open-code.js';
import { placeIn } from '../../facts/code/proposals.js';
import { codeOf } from '../../facts/code/repository-code.js';
import { plannedOf } from '../../facts/effects/effects.js';
import { listed, remedyWith } from '../code/wording.js';
import { lineEvidence } from '../evidence.js';
import { eachSpec, type Rule } from '../rule.js';

const PURPOSE = 'the columns of an `INSERT`';
const MAX_SQL_FILES = 1000;
/** Code that may give a table more columns than the SQL files show. */
const MIGRATES = /\b(ALTER|CREATE) TABLE\b|\badd_?column/i;

async function schemaOf(files: CodeFiles): Promise<Schema> {
  const paths = files.paths().filter((path) => path.endsWith('.sql'));
  if (paths.length > MAX_SQL_FILES) {
    files.skip(...tooMany(PURPOSE, MAX_SQL_FILES, 'SQL files'));
    return readSchema([]);
  }
  return readSchema(
    await flatMapAsync(paths, async (path) => {
      const text = await files.text(path);
      if (text === undefined) files.skip(...tooLarge(PURPOSE, path));
      return [{ path, text: text ?? '' }];
    }),
  );
}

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
  check: eachSpec((spec, context) => {
    const inserted = openListings(spec, context, 'proposed').flatMap((listing) =>
      insertedColumns(listing.text).map((it) => ({ ...it, at: placeIn(listing, it.line) })),
    );
    return flatMapAsync(inserted, async ({ table: name, column, at }) => {
      const { files } = context.ask(codeOf);
      const table = (await files.derived(schemaOf)).tables.get(keyOf(name));
      if (!table || table.open || table.columns.has(keyOf(column))) return [];
      const { documents, proposed } = context.ask(plannedOf)(spec);
      const words = [wholeWord(column), wholeWord(name), MIGRATES];
      const mayAdd = (text: string): boolean => words.every((word) => word.test(text));
      const sources = await files.all(PURPOSE);
      const isAdded =
        documents.some(({ newNames }) => newNames.has(column)) ||
        [...proposed.map(({ text }) => text), ...(sources?.values() ?? [])].some(mayAdd);
      if (!sources || isAdded) return [];
      const { path, line, text } = table.definition;
      const columns = [...table.columns.values()].map((it) => it.name);
      const suggestion = nearestName(column, columns);
      return [
        {
          at,
          subject: `${name}.${column}`,
          title: `The table \`${name}\` has no column \`${column}\``,
          message: `The spec inserts into \`${column}\`. The SQL files give \`${name}\` only ${listed(columns)}.`,
          remedy: remedyWith(suggestion, 'add a migration for the column'),
          suggestion,
          evidence: [lineEvidence(path, line, text)],
        },
      ];
    });
  }),
};
