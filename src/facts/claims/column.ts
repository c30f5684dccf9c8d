import type { CodeFiles } from '../../code/files.js';
import { nearestName } from '../../code/nearest.js';
import { tooLarge, tooMany } from '../../code/skip.js';
import { keyOf } from '../../code/tables/edit.js';
import { insertedColumns } from '../../code/tables/inserts.js';
import { readSchema, type Schema, type Table } from '../../code/tables/schema.js';
import { flatMapAsync } from '../../core/group.js';
import { wholeWord } from '../../core/words.js';
import { openListings } from '../code/open-code.js';
import { placeIn } from '../code/proposals.js';
import { codeOf } from '../code/repository-code.js';
import { type Claim, type ClaimKind, unknown } from './claim.js';
import { claimsOf } from './resolve.js';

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

interface ColumnClaim extends Claim {
  table: string;
}

function mayAdd({ table, name }: ColumnClaim, code: string): boolean {
  return [wholeWord(name), wholeWord(table), MIGRATES].every((word) => word.test(code));
}

const COLUMN: ClaimKind<ColumnClaim, Pick<Table, 'definition'> & { columns: string[] }> = {
  noun: 'column',
  async lookUp(claim, { context }) {
    const { files } = context.ask(codeOf);
    const table = (await files.derived(schemaOf)).tables.get(keyOf(claim.table));
    if (!table || table.open) return unknown('the SQL files do not show its whole table');
    const { definition } = table;
    if (table.columns.has(keyOf(claim.name))) return { is: 'found', path: definition.path };
    const sources = await files.all(PURPOSE);
    if (!sources || [...sources.values()].some((text) => mayAdd(claim, text)))
      return unknown('a migration in another language may add it');
    const columns = [...table.columns.values()].map((it) => it.name);
    return { is: 'absent', lack: { definition, columns }, near: nearestName(claim.name, columns) };
  },
  plannedBy: (claim, _, { effects }) =>
    effects.find('name', 'adds', claim.name) ?? effects.proposes(({ text }) => mayAdd(claim, text)),
};

export const insertedIntoColumns = claimsOf(COLUMN, (spec, context) =>
  openListings(spec, context, 'proposed').flatMap((listing) =>
    insertedColumns(listing.text).map(({ table, column, line }) => ({
      at: placeIn(listing, line),
      name: column,
      table,
    })),
  ),
);
