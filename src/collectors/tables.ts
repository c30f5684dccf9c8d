import type { CheckedSpec } from '../domain/change.js';
import type { TableFacts } from '../domain/tables.js';

function createdIn(text: string): { table: string; line: number; text: string }[] {
  return text.split('\n').flatMap((line, index) => {
    const table = /\bcreate table (\w+) ?\(/i.exec(line)?.[1];
    return table ? { table, line: index + 1, text: line.trim() } : [];
  });
}

export function collectTables(
  specs: CheckedSpec[],
  schemas: { path: string; text: string }[],
): TableFacts {
  const tables = new Map(
    schemas.flatMap(({ path, text }) => createdIn(text).map((at) => [at.table, { path, ...at }])),
  );
  const conflicts = specs.flatMap(({ document }) =>
    createdIn(document.text).flatMap(({ table, line, text }) => {
      const definition = tables.get(table);
      const where = { spec: document.path, line, statement: text, table, column: null };
      return definition
        ? { ...where, problem: 'exists' as const, definition, suggestion: null }
        : [];
    }),
  );
  return { conflicts };
}
