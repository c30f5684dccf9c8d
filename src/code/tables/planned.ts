import type { SpecDocument } from '../../spec/spec.js';
import { announcedNames } from '../announcements.js';
import { keyOf, type TableEdit } from './edit.js';
import { readPrisma } from './prisma.js';
import { readSql } from './sql.js';

const SQL_LANGUAGE = /^(\w*sql\w*|postgres|mariadb|ddl|text|txt|)$/i;
const STATEMENT = /\b(create|alter|drop|rename)\s+(\w+\s+){0,3}table\b/i;
const SHOWS_TODAY =
  /\b(current|existing|unchanged) (\S{1,60} ){0,2}(schema|table|definition|columns|fields|DDL)|\b(today|currently|for reference|already)\b|^\W{0,9}before\W{0,9}$|既存|現在の|现有|現有|기존/im;
const SHOWS_PLAN = /\b(add|create|new)\b/i;

/** Specs quote a table as it is before they say how it will change. */
function showsToday(block: { line: number; text: string }, lines: string[]): boolean {
  const fence = block.line - 2;
  const leadIn = lines
    .slice(Math.max(0, fence - 2), Math.max(0, fence))
    .findLast((line) => line.trim());
  const comments = block.text.match(/--.*/g) ?? [];
  return [leadIn ?? '', ...comments].some(
    (text) => SHOWS_TODAY.test(text) && !SHOWS_PLAN.test(text),
  );
}

/** What the spec's SQL is still to do, in the order written. */
export function plannedEdits({ codeBlocks, codeSpans, text }: SpecDocument): TableEdit[] {
  const isPlan = (code: { text: string; ticked: boolean }): boolean =>
    !code.ticked && STATEMENT.test(code.text);
  const blocks = codeBlocks.filter((block) => SQL_LANGUAGE.test(block.language) && isPlan(block));
  const lines = blocks.length > 0 ? text.split('\n') : [];
  const inBlocks = blocks.flatMap((block) => {
    const edits = readSql(block.text, block.line);
    if (!showsToday(block, lines)) return edits;
    return edits.filter(({ action, column }) => action !== 'create' || column !== null);
  });
  const inSpans = codeSpans.filter(isPlan).flatMap((span) => readSql(span.text, span.line));
  return [...inBlocks, ...inSpans].sort((one, other) => one.line - other.line);
}

/** All that a document does to tables, in ticked tasks, Prisma models and migration code too. */
export function allEdits({ codeBlocks, codeSpans }: SpecDocument): TableEdit[] {
  return [...codeBlocks, ...codeSpans].flatMap(({ text }) => [
    ...readPrisma(text),
    // In a program, the SQL lies inside strings.
    ...readSql(text.replace(/["'`]/g, ' ')),
  ]);
}

/** The keys of the tables and columns that the documents create, and the names that they announce. */
export function introducedKeys(documents: SpecDocument[]): Set<string> {
  return new Set(
    documents.flatMap((document) => [
      ...allEdits(document)
        .filter(({ action }) => action === 'create')
        .map(({ table, column }) => keyOf(table, column)),
      ...announcedNames(document.text).map((name) => keyOf(name)),
    ]),
  );
}
