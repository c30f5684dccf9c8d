import * as z from 'zod/mini';
import { nearSpelling } from '../core/spelling.js';
import { SETTINGS_KEYS } from './schema.js';

const TOOL = 'adversarial-spec';
const TABLE = 'compatibility';

export const MENTIONS_OUR_TABLE = /adv\w*[-_ ]?sp|pre[-_ ]?gauntlet/i;

const tableSchema = z.catch(z.record(z.string(), z.unknown()), {});

function keysOf(table: unknown): string[] {
  return Object.keys(tableSchema.parse(table));
}

function isOurName(key: string): boolean {
  return nearSpelling(key, [TOOL, 'pre-gauntlet']) !== null;
}

/** Our table in a TOML document. Settings in a table with almost that name would be lost unnoticed. */
export function ourTable(document: Record<string, unknown>): unknown {
  const tables = tableSchema.parse(tableSchema.parse(document['tool'])[TOOL]);
  const strayKey = keysOf(tables).find((key) => SETTINGS_KEYS.includes(key));
  if (strayKey) throw new Error(`\`${strayKey}\` belongs under \`[tool.${TOOL}.${TABLE}]\`.`);
  const misspelt = keysOf(tables).find(
    (key) => key !== TABLE && (/^compat/i.test(key) || nearSpelling(key, [TABLE])),
  );
  if (misspelt) throw new Error(`\`${misspelt}\` is not a known table; did you mean \`${TABLE}\`?`);

  const misplaced = Object.entries(document)
    .flatMap(([key, value]) => {
      if (!nearSpelling(key, ['tool'])) return isOurName(key) ? key : [];
      return keysOf(value)
        .filter(isOurName)
        .map((name) => `${key}.${name}`);
    })
    .find((name) => name !== `tool.${TOOL}`);
  if (!misplaced) return tables[TABLE];
  throw new Error(`\`[${misplaced}]\` is not read; did you mean \`[tool.${TOOL}.${TABLE}]\`?`);
}
