import { posix } from 'node:path';
import type { Tree } from '../../core/ports/repository.js';

/** A file, a folder or a glob, relative to the repository's root. */
export interface ListedPath {
  path: string;
  line: number;
}

export const TASK_FIELDS = ['files', 'action', 'verify', 'done'] as const;
export type TaskField = (typeof TASK_FIELDS)[number];

export interface PlanTask {
  line: number;
  type: string;
  name: string;
  /** What it changes. */
  files: ListedPath[];
  lacks: TaskField[];
}

export interface Zone extends ListedPath {
  access: 'OWN' | 'SHARED' | 'READ-ONLY' | 'DO NOT TOUCH';
  appendOnly: boolean;
}

export interface Contract {
  line: number;
  /** The symbol, route or event that it promises; null if it is only prose. */
  name: string | null;
}

export interface Plan {
  path: string;
  lines: readonly string[];
  /** As `planKey` spells them. */
  phase: string | null;
  number: string | null;
  wave: number | null;
  dependsOn: { name: string; line: number }[];
  requirements: { name: string; line: number }[];
  /** Null when the front matter has no such key. */
  filesModified: ListedPath[] | null;
  tasks: PlanTask[];
  /** The files that its text plainly orders changed. */
  ordered: ListedPath[];
  /** One list of zones for each domain that declares its ownership. */
  ownership: Zone[][];
  contracts: Contract[];
  decisions: { id: string; line: number }[];
}

/** One spelling for `03-01`, `3-1` and `03-01-PLAN.md`. */
export function planKey(name: string): string {
  return name
    .toLowerCase()
    .replace(/(?:[-_.]?plan)?(?:\.md)?$/, '')
    .replace(/(?<![a-z\d])0+(?=\d)/g, '');
}

/** The number that starts a phase's name, as in `03-billing`; otherwise the whole name. */
export function phaseKey(name: string): string {
  return planKey(/^(?:phase[-_ ]?)?(\d+(?:\.\d+)?[a-z]?)(?![a-z\d])/i.exec(name)?.[1] ?? name);
}

export function isPlanFile(path: string): boolean {
  return path.endsWith('PLAN.md');
}

export function planName(plan: Pick<Plan, 'path'>): string {
  return posix.basename(plan.path);
}

/**
 * Later milestones reuse phase numbers, so the folder counts too. Quick tasks stand alone, and two
 * plans that are both "phase 1, plan 1" belong to different features.
 */
export function inOnePhase(one: Plan, other: Plan): boolean {
  if (one.path === other.path) return true;
  if (one.phase !== other.phase || one.phase === 'quick') return false;
  if (one.number !== null && one.number === other.number) return false;
  const folder = posix.dirname(one.path);
  return folder === posix.dirname(other.path) && (one.phase !== null || /\bphases\//.test(folder));
}

export function changedPaths(plan: Plan): ListedPath[] {
  return [...(plan.filesModified ?? []), ...plan.tasks.flatMap((task) => task.files)];
}

/** The planning tool's own records, which every plan writes and none lists reliably. */
export function isPlanningRecord(path: string): boolean {
  return /(?:^|\/)\.planning\//.test(path);
}

export function decisionsIn(text: string): string[] {
  return text.match(/(?<![\w-])DEC-\d{1,6}(?![\w]|-\d)/g) ?? [];
}

/** The nearest `STATE.md` above a spec, beside it or in a `.planning` folder. */
export function statePathFor(spec: string, files: Pick<Tree, 'has'>): string | undefined {
  const folders = spec.split('/').map((_, depth, all) => all.slice(0, depth).join('/'));
  return folders
    .reverse()
    .flatMap((folder) => [posix.join(folder, '.planning/STATE.md'), posix.join(folder, 'STATE.md')])
    .find((path) => files.has(path));
}

/** Executing a plan leaves a summary beside it. */
export function hasSummary(path: string, files: Pick<Tree, 'has'>): boolean {
  return isPlanFile(path) && files.has(path.replace(/PLAN\.md$/, 'SUMMARY.md'));
}
