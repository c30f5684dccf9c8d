import { markdownCode, markdownSentence, oneLine } from '../core/escape.js';
import { counted, shortHash } from '../core/wording.js';
import type { Audit } from '../engine/audit/audit.js';
import { emptyReport, reportedConcern } from './build.js';
import { fitted, foldedList, paragraphs, tableRow } from './markdown-concerns.js';
import type { Report } from './schema.js';
import { renderConcerns, type TextStyle } from './text.js';

/** A job's summary may take 1 MiB. */
const MAX_MARKDOWN_BYTES = 1_000_000;
const COLUMNS = ['Blockers', 'Warnings', 'Last edit', 'Spec'];
const SHALLOW =
  'This clone is shallow, so a spec whose work is done may count as unfinished, and its last edit may be misdated. Run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.';

/** The findings as a report, for the renderers that take one. */
export function auditFindings({ rotten }: Audit): Report {
  return { ...emptyReport(), concerns: rotten.flatMap((it) => it.concerns.map(reportedConcern)) };
}

export function auditJson(audit: Audit): object {
  return {
    schema_version: 1,
    commit: audit.commit,
    shallow: audit.isShallow,
    not_checked: audit.notChecked,
    counts: { rotten: audit.rotten.length, ...audit.counts },
    specs: audit.rotten.map(({ path, blockers, warnings, editedAt }) => ({
      ...{ path, blockers, warnings },
      edited_at: editedAt,
    })),
    concerns: auditFindings(audit).concerns,
  };
}

function verdict({ commit, counts, rotten }: Audit): string {
  const at = shortHash(commit);
  if (counts.checked > 0)
    return `${rotten.length} of ${counted(counts.checked, 'unfinished spec')} at ${at} ${rotten.length === 1 ? 'has' : 'have'} rotted.`;
  return Object.values(counts).some((count) => count > 0)
    ? `No spec was checked at ${at}.`
    : `There is no spec to audit at ${at}. Only committed ones count. If yours lie outside the usual folders, list them under \`specs\`.`;
}

function summary(audit: Audit): string {
  const { finished, archived, disabled, unmarked } = audit.counts;
  const sentences = [
    verdict(audit),
    finished > 0 && `Left out ${finished} marked as finished.`,
    archived > 0 && `Left out ${archived} in an archive.`,
    disabled > 0 && `Left out ${disabled} whose type \`doc_type_rules\` disables.`,
    unmarked > 0 && `Left out ${unmarked} that history suggests are done; \`--all\` checks them.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Why the audit may differ from a whole one. */
export function auditCaveats({ isShallow, notChecked }: Audit): string[] {
  return [...(isShallow ? [SHALLOW] : []), ...notChecked];
}

function closingLines(audit: Audit): string {
  return [summary(audit), ...auditCaveats(audit).map(oneLine)].join('\n');
}

function rows({ rotten }: Audit, name: (path: string) => string): string[][] {
  return rotten.map(({ blockers, warnings, editedAt, path }) => [
    ...[String(blockers), String(warnings)],
    ...[editedAt.slice(0, 10), name(path)],
  ]);
}

export function auditText(audit: Audit, style: TextStyle): string {
  if (audit.rotten.length === 0) return closingLines(audit);
  const line = ([blockers = '', warnings = '', date = '', path = '']: string[]): string =>
    `${blockers.padStart(8)}  ${warnings.padStart(8)}  ${date.padEnd(10)}  ${path}`;
  const body = rows(audit, (path) => oneLine(style.locate(path))).map(line);
  const table = [style.paint('bold', line(COLUMNS)), ...body].join('\n');
  return paragraphs(table, ...renderConcerns(auditFindings(audit), style), closingLines(audit));
}

export function auditMarkdown(audit: Audit): string {
  const body = rows(audit, markdownCode);
  const table = [COLUMNS, ['---:', '---:', '---', '---'], ...body].map(tableRow).join('\n');
  return fitted(MAX_MARKDOWN_BYTES, (layout) =>
    paragraphs(
      '## Pre-Gauntlet: audit',
      summary(audit),
      ...auditCaveats(audit).map(markdownSentence),
      body.length > 0 && table,
      ...audit.rotten.map(({ path, concerns }) =>
        paragraphs(`### ${markdownCode(path)}`, foldedList('finding', concerns, layout)),
      ),
    ),
  );
}
