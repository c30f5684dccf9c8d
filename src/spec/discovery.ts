import { matchGlobs } from '../core/globs.js';
import { foldersAbove } from '../core/paths.js';
import type { Format } from './formats/format.js';
import { FORMATS } from './formats/index.js';
import type { SpecDocument } from './spec.js';
import { isTemplate, mayBeTemplate } from './templates.js';

/** Folders that hold samples of specs, other people's, or a tool's own instructions. */
const NOT_OURS =
  /(^|\/)(node_modules|vendor|third[-_]party|_*(tests?|fixtures?|testdata|examples?|samples?|templates?)_*|skills|commands|\.?_?bmad(-core)?|\.github|\.planning|openspec)\//i;
const PUT_AWAY =
  /(^|\/)_?(archived?|archives|completed?|done|implemented|old|legacy|superseded)\//i;
const NO_PLAN = /(^|[/_.-])(retrospective|retro)[_.-][^/]*$|(^|\/)(changelog|index)\.mdx?$/i;
/** What stands beside a feature's specs, and the index of a folder of them. */
const COMPANION =
  /\/(research|quickstart|data-model)\.md$|\/(checklists|contracts)\/|(^|\/)[a-z]+\/readme\.md$/i;

export interface Discovery {
  format: Format;
  isGuess: boolean;
  /** The package that holds the format's layout, with its closing slash. */
  root?: string;
}

export function mayHoldPlan(path: string): boolean {
  return (
    /\.mdx?$/i.test(path) &&
    !isTemplate(path) &&
    !mayBeTemplate(path) &&
    ![NOT_OURS, PUT_AWAY, NO_PLAN, COMPANION].some((it) => it.test(path))
  );
}

/** Gives the format that a path belongs to by default, if any. */
export function createDiscovery(): (path: string) => Discovery | undefined {
  const formats = FORMATS.map((format) => ({
    format,
    claims: matchGlobs(format.specs, { nocase: true }),
    guesses: matchGlobs(format.guesses ?? [], { nocase: true }),
  }));
  return (path) => {
    if (!/\.(mdx?|txt)$/i.test(path) || isTemplate(path)) return undefined;
    for (const root of foldersAbove(path).filter((it) => !NOT_OURS.test(it))) {
      const inner = path.slice(root.length);
      const format = formats.find(
        (it) => (root === '' || it.format.nests) && it.claims(inner),
      )?.format;
      if (format) return { format, isGuess: format.onlyWarns ?? mayBeTemplate(path), root };
    }
    if (!mayHoldPlan(path)) return undefined;
    const guess = formats.find(({ guesses }) => guesses(path));
    return guess && { format: guess.format, isGuess: true };
  };
}

/** It plainly orders a change to a file, or has a task that names one. */
export function looksLikePlan({ steps }: SpecDocument): boolean {
  return steps.some(
    ({ action, confidence, mood, shape, task, text }) =>
      action !== 'read' &&
      mood !== 'hypothetical' &&
      shape === 'file' &&
      (task !== null || (confidence === 'certain' && text.includes('/'))),
  );
}
