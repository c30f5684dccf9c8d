import { fileNameOf } from '../core/paths.js';
import type { Item, SpecDocument } from './spec.js';
import { OF_ELSEWHERE } from './task-references.js';

/** `FR-007` in Spec Kit, `AUTH-03` in GSD. A part such as `FR-007a` counts as its whole. */
const ID = /(?<![\w/-])([A-Z][A-Z\d]{1,11}(?:-[A-Z]{1,11})?)-(\d{1,3})(?!\d|-\d)/g;
const DEFINITION = new RegExp(String.raw`^[^\w\n]{0,9}(?:[ xX]\][^\w\n]{1,5})?${ID.source}`, 'gm');
/** Kiro closes a task with `_Requirements: 1.2, 4.1_`. */
const CRITERIA = /^[_* -]*Requirements?[_*]*:[_* ]*(\d+(?:\.\d+)?(?:, *\d+(?:\.\d+)?)*)[_*. ]*$/gm;

/** Where a spec points to a requirement by its id. */
export interface CitedRequirement {
  at: Item;
  name: string;
}

/** `FR` of `FR-007`, and nothing of `1.2`. */
export function seriesOf(id: string): string {
  return id.replace(/-?[\d.]+$/, '');
}

/** One spelling for `FR-007` and `FR-7`. */
export function requirementKey(id: string): string {
  return id.replace(/-0+(?=\d)/, '-');
}

export function idsIn(text: string): string[] {
  return text.match(ID) ?? [];
}

/** Kiro numbers the criteria under each `### Requirement 1` from 1. None if one is laid out otherwise. */
function criteriaIn(text: string): string[] {
  const [, ...sections] = text.split(/^#+ +\**Requirement (?=\d)/m);
  const lists = sections.map((section) => {
    const number = /^\d+(?!\.?\d)/.exec(section)?.[0];
    const items = section.match(/(?<=\n)[ *-]*\d+[a-z]?[.)]/g) ?? [];
    if (number === undefined || items.length === 0) return [];
    const own = items.flatMap((item, index) => [index + 1, item.replace(/\D/g, '')]);
    return [number, ...own.map((it) => `${number}.${it}`), ...(section.match(/\b\d+\.\d+/g) ?? [])];
  });
  return lists.some((list) => list.length === 0) ? [] : lists.flat();
}

/** The ids that start a line of a document, as each requirement does. */
export function requirementsIn(text: string): string[] {
  return [
    ...Array.from(text.matchAll(DEFINITION), ([, series, number]) => `${series}-${number}`),
    ...criteriaIn(text),
  ];
}

/** The ids in a GSD plan's front matter. */
export function takenBy({ frontMatter }: SpecDocument): string[] {
  return [frontMatter.requirements]
    .flat()
    .flatMap((it) => (typeof it === 'string' ? idsIn(it) : []));
}

/** Those of its tasks, and of its front matter. */
export function citedRequirementsOf(document: SpecDocument): CitedRequirement[] {
  const line = document.keyLines.get('requirements') ?? 1;
  const front: Item = { line, endLine: line, mood: 'planned', cue: 'its front matter', task: null };
  const inTasks = document.numberedTasks
    .flatMap(({ passages }) => passages)
    .flatMap((at) => {
      const criteria = [...at.text.matchAll(CRITERIA)].flatMap(([, list = '']) =>
        list.split(/, */),
      );
      const ids = OF_ELSEWHERE.test(at.text) ? [] : idsIn(at.text.replace(/`[^`]*`/g, ''));
      return [...criteria, ...ids].map((name) => ({ at, name }));
    });
  return [...takenBy(document).map((name) => ({ at: front, name })), ...inTasks];
}

export function holdsRequirements(path: string): boolean {
  return /^(spec|requirements)\.md$/i.test(fileNameOf(path));
}
