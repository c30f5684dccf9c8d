import { type Conflict, conflictOf } from '../../code/tables/conflicts.js';
import { keyOf, type TableEdit } from '../../code/tables/edit.js';
import { plannedEdits } from '../../code/tables/planned.js';
import { isReadableSchema, readSchema, type Schema } from '../../code/tables/schema.js';
import { textOf } from '../../core/ports/repository.js';
import { counted } from '../../core/wording.js';
import { MAX_SCHEMA_BYTES, schemaPathsOf, wantsSchemas } from '../../facts/baseline/schemas.js';
import { type Context, notRun } from '../../facts/context.js';
import { effectsOf } from '../../facts/effects/effects.js';
import type { Row } from '../../facts/effects/table.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import type { Item } from '../../spec/spec.js';
import { lineEvidence } from '../evidence.js';
import { eachSpec, type Finding, type Rule } from '../rule.js';

function wording(
  conflict: Conflict,
  subject: string,
  kind: string,
): Pick<Finding, 'title' | 'message' | 'remedy'> {
  const { definition, suggestion } = conflict;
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

function findingOf(
  { table, column, line, at }: TableEdit & { at: Item },
  conflict: Conflict,
): Finding {
  const { definition, problem, suggestion } = conflict;
  const subject = column === null ? table : `${table}.${column}`;
  return {
    at: { ...at, line },
    subject,
    ...wording(conflict, subject, column === null ? 'table' : 'column'),
    suggestion,
    fingerprint: problem,
    evidence: definition ? [lineEvidence(definition.path, definition.line, definition.text)] : [],
  };
}

/** More than this says that the spec is about another database. */
const MAX_CONFLICTS = 50;

/** Whoever edits a merged spec need not hear that its earlier statements have been carried out. */
function isHistory({ edit, addedLines }: CheckedSpec, line: number): boolean {
  return edit !== 'unchanged' && !addedLines.has(line);
}

async function schemaOnBase({ base, ask, skip }: Context): Promise<Schema> {
  const { paths } = ask(schemaPathsOf);
  const [unread, ...more] = paths.filter((path) => !isReadableSchema(path));
  if (unread !== undefined) {
    const others = more.length > 0 ? ` and ${counted(more.length, 'more schema file')}` : '';
    const why = `The spec's SQL was not compared with \`${unread}\`${others}: only SQL and Prisma are read.`;
    skip(notRun(`tables of ${unread}`, why));
  }
  const files = [...(await base.read(paths, MAX_SCHEMA_BYTES))];
  return readSchema(files.map(([path, content]) => ({ path, text: textOf(content) ?? '' })));
}

async function conflictsIn(
  spec: CheckedSpec,
  { settings, ask, skip }: Context,
): Promise<Finding[]> {
  const { document } = spec;
  const hasSchema = wantsSchemas(settings, spec) && ask(schemaPathsOf).paths.length > 0;
  const edits = hasSchema ? plannedEdits(document) : [];
  if (edits.length === 0) return [];
  const schema = await ask(schemaOnBase);
  // The spec's own drops count in their order, below.
  const rows = ask(effectsOf)
    .rows('table')
    .filter(({ does, by }) => does === 'adds' || by.spec !== document.path);
  const keysThat = (does: Row['does']): Set<string> =>
    new Set(rows.flatMap((it) => (it.does === does ? it.name : [])));
  const [introduced, dropped] = [keysThat('adds'), keysThat('removes')];
  const findings = new Map<string, Finding>();
  for (const edit of edits) {
    const key = keyOf(edit.table, edit.column);
    const isSkipped = findings.has(key) || isHistory(spec, edit.line);
    const conflict = isSkipped ? null : conflictOf(edit, schema, { introduced, dropped });
    if (conflict) findings.set(key, findingOf(edit, conflict));
    if (findings.size === MAX_CONFLICTS) {
      const why = `The comparison stops at ${MAX_CONFLICTS} conflicts.`;
      skip({ ...notRun("the rest of the spec's SQL", why), spec: document.path, line: edit.line });
      break;
    }
    if (edit.action === 'drop') dropped.add(key);
  }
  return [...findings.values()];
}

export const schemaConflict: Rule = {
  name: 'SCHEMA_CONFLICT',
  category: 'SCHEMA',
  severity: 'WARN',
  standing: 'certain',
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
  check: eachSpec(conflictsIn),
};
