import { posix } from 'node:path';
import * as z from 'zod/mini';
import { decisionsIn, isPlanFile, phaseKey, type Plan, planKey } from './plan.js';
import { takenBy } from '../requirement-ids.js';
import type { SpecDocument } from '../spec.js';
import { isMeant, needsFile } from '../steps.js';
import { readContracts } from './contracts.js';
import { announcesOwnership, readOwnership } from './ownership.js';
import { pathsOn } from './path-list.js';
import { readTasks } from './tasks.js';

const NUMBERED = /^(\d[\d.]*[a-z]?)-(\d+[a-z]?)-(?:[a-z].*-)?PLAN\.md$/;
const NOTHING = /^(?:none|null|n\/a|~|-)?$/i;
const RECORDS_A_DECISION = /\b(?:record|add|append|write|log|new)\b/i;

const scalar = z.catch(z.optional(z.string().check(z.trim(), z.minLength(1))), undefined);
const items = z.pipe(
  z.union([z.array(z.catch(z.string(), '')), z.string()]),
  z.transform((written) =>
    (typeof written === 'string' ? written.split(',') : written)
      .map((item) => item.trim())
      .filter((item) => !NOTHING.test(item)),
  ),
);
const list = z.catch(z.optional(items), undefined);
const frontMatterSchema = z.object({
  phase: scalar,
  plan: scalar,
  wave: scalar,
  depends_on: list,
  files_modified: list,
});

/** Each item with its line: the key's own for a flow list, a later one for a block list. */
function located(
  lines: readonly string[],
  key: string,
  names: readonly string[],
): { name: string; line: number }[] {
  let at = Math.max(
    lines.findIndex((text) => text.startsWith(key)),
    0,
  );
  return names.map((name) => {
    const nearby = lines.slice(at, at + 4).map((text) => text.slice(0, 500));
    at += Math.max(
      nearby.findIndex((text) => text.includes(name)),
      0,
    );
    return { name, line: at + 1 };
  });
}

/** Those that it relies on; a plan may also be the one that records a decision. */
function citedDecisions(lines: readonly string[]): Plan['decisions'] {
  const recorded = new Set(
    lines
      .filter((text) => text.includes('STATE.md') && RECORDS_A_DECISION.test(text))
      .filter((text) => !/\b(?:per|following|see|according to) DEC-/i.test(text))
      .flatMap(decisionsIn),
  );
  return lines
    .flatMap((text, index) => decisionsIn(text).map((id) => ({ id, line: index + 1 })))
    .filter(({ id }) => !recorded.has(id));
}

/** Tags and labels in fences and comments are examples. A fenced line keeps a mark: it is content. */
function withoutExamples({ lines, snippets }: SpecDocument, isPlan: boolean): string[] {
  const kept = [...lines];
  for (const { form, language, lead, text, line, endLine } of snippets) {
    if (form !== 'fence') continue;
    const isOwnership =
      isPlan && /^(te?xt)?$/.test(language) && [lead, text].some(announcesOwnership);
    if (isOwnership) kept[line - 2] = '';
    else kept.fill('…', line - 1, endLine);
  }
  const [before = '', ...comments] = kept.join('\n').split(/(?<!`)<!--/);
  const blanked = comments.map((part) => part.replace(/^[^]*?-->/, (it) => it.replace(/.+/g, '')));
  return [before, ...blanked].join('').split('\n');
}

/** The structure of an execution plan, or null for any other kind of spec. */
export function readPlan(document: SpecDocument): Plan | null {
  const { path, text, lines, frontMatter } = document;
  const front = frontMatterSchema.parse(frontMatter);
  const declared = front.wave ?? front.files_modified ?? (front.phase && front.plan);
  const isDeclared = Boolean(declared) || isPlanFile(path);
  if (!isDeclared && !/<task[\s>]|file ownership/i.test(text)) return null;

  const prose = withoutExamples(document, isDeclared);
  const tasks = readTasks(prose.join('\n'));
  const inTask = new Uint8Array(lines.length + 1);
  for (const { line, endLine } of tasks) inTask.fill(1, line, endLine + 1);
  const ownership = readOwnership(prose, (line) => inTask[line] === 1);
  if (!isDeclared && tasks.length + ownership.length === 0) return null;

  const [, phase = front.phase, number = front.plan] = NUMBERED.exec(posix.basename(path)) ?? [];
  return {
    path,
    lines,
    phase: phase === undefined ? null : phaseKey(phase),
    number: number === undefined ? null : planKey(number),
    wave: front.wave !== undefined && /^\d+$/.test(front.wave) ? Number(front.wave) : null,
    dependsOn: located(lines, 'depends_on', front.depends_on ?? []),
    requirements: located(lines, 'requirements', takenBy(document)),
    filesModified: front.files_modified
      ? located(lines, 'files_modified', front.files_modified).flatMap(({ name, line }) =>
          pathsOn(name, line),
        )
      : null,
    tasks,
    ordered: document.steps
      .filter((step) => isMeant(step) && needsFile(step))
      .map(({ text: path, line }) => ({ path, line })),
    ownership,
    contracts: readContracts(prose),
    decisions: citedDecisions(prose),
  };
}
