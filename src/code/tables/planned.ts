import type { Snippet, SpecDocument } from '../../spec/spec.js';
import { isMeant } from '../../spec/steps.js';
import type { TableEdit } from './edit.js';
import { readPrisma } from './prisma.js';
import { readSql } from './sql.js';

const SQL_LANGUAGE = /^(\w*sql\w*|postgres|mariadb|ddl|text|txt|)$/i;
const STATEMENT = /\b(create|alter|drop|rename)\s+(\w+\s+){0,3}table\b/i;

/** What the spec's SQL is still to do, in the order written. */
export function plannedEdits({ snippets }: SpecDocument): (TableEdit & { at: Snippet })[] {
  return snippets
    .filter((it) => isMeant(it) && SQL_LANGUAGE.test(it.language) && STATEMENT.test(it.text))
    .flatMap((at) => readSql(at.text, at.line).map((edit) => ({ ...edit, at })))
    .filter(
      ({ at, action, column }) => at.mood === 'planned' || action !== 'create' || column !== null,
    );
}

/** All that a document does to tables, in ticked tasks, Prisma models and migration code too. */
export function allEdits({ snippets }: SpecDocument): TableEdit[] {
  return snippets.flatMap(({ text, line }) => [
    ...readPrisma(text).map((edit) => ({ ...edit, line })),
    // In a program, the SQL lies inside strings.
    ...readSql(text.replace(/["'`]/g, ' '), line),
  ]);
}
