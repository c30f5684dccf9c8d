import type { TableEdit } from './edit.js';

interface PrismaModel {
  name: string;
  table: string;
  schema?: string;
  line: number;
  fields: { column: string; type: string; line: number }[];
}

function argumentOf(attribute: string, text: string): string | undefined {
  return new RegExp(`(?<!@)${attribute}\\(\\s*(?:name:\\s*)?"([^"]{1,200})"`).exec(text)?.[1];
}

function readMember(model: PrismaModel, text: string, line: number): void {
  model.table = argumentOf('@@map', text) ?? model.table;
  model.schema = argumentOf('@@schema', text) ?? model.schema;
  const [, name, type] = /^(\w+)\s+(\w+)/.exec(text) ?? [];
  if (name && type && !text.includes('@relation')) {
    model.fields.push({ column: argumentOf('@map', text) ?? name, type, line });
  }
}

function modelsIn(text: string): PrismaModel[] {
  const models: PrismaModel[] = [];
  let open: PrismaModel | undefined;
  text.split('\n').forEach((raw, index) => {
    const code = raw
      .split(/(?<!:)\/\//, 1)
      .join('')
      .trim();
    const name = /^model\s+(\w+)\s*\{/.exec(code)?.[1];
    if (name) {
      open = { name, table: name, line: index + 1, fields: [] };
      models.push(open);
    } else if (open) {
      readMember(open, code, index + 1);
    }
    if (code.endsWith('}')) open = undefined;
  });
  return models;
}

/** The tables and columns of a Prisma schema, under the names that the database has. */
export function readPrisma(text: string): TableEdit[] {
  const models = modelsIn(text);
  const names = new Set(models.map(({ name }) => name));
  return models.flatMap(({ schema = 'public', fields, line, ...model }): TableEdit[] => {
    const table = schema === 'public' ? model.table : `${schema}.${model.table}`;
    const created = { action: 'create', table, guarded: false } as const;
    // A field whose type is a model is a relation, and has no column.
    const columns = fields.filter(({ type }) => !names.has(type));
    return [
      { ...created, column: null, line },
      ...columns.map(({ column, line }) => ({ ...created, column, line })),
    ];
  });
}
