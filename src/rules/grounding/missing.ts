import { isSourceCode } from '../../core/file-kinds.js';
import { fileNameOf, folderOf } from '../../core/paths.js';
import type { Commit } from '../../core/ports/repository.js';
import type { Context } from '../../facts/context.js';
import { recentRemovals } from '../../facts/git/removals.js';
import { suggestionsFor } from '../../facts/git/suggestions.js';
import type { Sources } from '../../facts/sources.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { isClosed } from '../../facts/work/progress.js';
import { ignoredAmong } from '../../repo/ignored.js';
import type { Absence, Reference } from '../../repo/reference.js';
import { isDataFile } from '../../repo/spelling.js';
import { nearPath } from '../../repo/suggestions.js';
import { isPlanningRecord } from '../../spec/plan/plan.js';
import { createsFile, isMeant, isOnlyListed, needsFile, writesInto } from '../../spec/steps.js';
import { featureExemptions, repositoryExemptions } from './exemptions.js';

/** The templates of spec tools cite their own files, which few repositories commit. */
const TOOL_FOLDER = /^(\.(specify|claude|cursor|codex|gemini|kiro|bmad-core)|_bmad)\//;

const USUAL_FOLDER =
  /^(src|lib|apps?|core|packages|pkg|internal|cmd|tests?|docs?|scripts|config|views|\.github)\//;

/** A file that a spec needs and that is on neither base nor the branch. */
export interface MissingFile {
  spec: string;
  reference: Reference;
  /** The line plainly changes it, and nothing suggests where it might come from. */
  isCertain: boolean;
  /** The recent commit of base that deleted or renamed it. */
  removedBy: Commit | null;
  suggestion: string | null;
  /** Git renamed it to the suggestion. */
  isRenamed: boolean;
}

interface Absent {
  spec: CheckedSpec;
  reference: Reference;
  absence: Absence;
}

export async function missingFiles(context: Context): Promise<MissingFile[]> {
  const absent = await withoutExempt(context);
  if (absent.length === 0) return [];
  const removalOf = await recentRemovals(context);
  const missing = absent
    .map((it) => ({ ...it, removal: removalOf(it.absence.path) }))
    .filter(
      (it) => isExpected(it) || (it.removal ? mayBeOutdated(it) : missesNarrowly(it, context)),
    );
  const sought = (it: (typeof missing)[number]): string => it.removal?.path ?? it.absence.path;
  const suggestions = await suggestionsFor(context, missing.map(sought));
  return missing.map((it) => ({
    spec: it.spec.document.path,
    reference: it.reference,
    isCertain:
      isCertain(it, it.removal !== undefined, suggestions.has(sought(it))) &&
      !(it.removal && isDone(it, context)) &&
      !mayBeMisdrawn(it, context) &&
      !mayBeInOtherRepository(it, context),
    removedBy: it.removal?.commit ?? null,
    suggestion: suggestions.get(sought(it))?.path ?? null,
    isRenamed: suggestions.get(sought(it))?.isRenamed ?? false,
  }));
}

async function withoutExempt(context: Context): Promise<Absent[]> {
  const { specs } = context;
  const absent = specs.flatMap((spec) => {
    const candidates = isClosed(spec, context) ? [] : absentIn(spec);
    if (candidates.length === 0) return [];
    const isExempt = featureExemptions(spec, context.base.index);
    const isOfAnotherRepository = ({ reference, absence }: Absent): boolean =>
      reference.mayBeElsewhere === true &&
      !context.merged.index.filesIn(folderOf(absence.path)).length;
    return candidates.filter((it) => !isExempt(it.absence) && !isOfAnotherRepository(it));
  });
  if (absent.length === 0) return [];
  const isExempt = await repositoryExemptions(context);
  // The specs of one pull request may be meant to be carried out in turn.
  const created = new Set(
    specs.flatMap(({ references }) =>
      references.filter(createsFile).map(({ targetPath }) => targetPath),
    ),
  );
  const left = absent.filter(({ absence }) => !isExempt(absence) && !created.has(absence.path));
  const ignored = await ignoredAmong(
    context.merged,
    left.map(({ absence }) => absence.path),
  );
  return left.filter(({ absence }) => !ignored.has(absence.path));
}

function absentIn(spec: CheckedSpec): Absent[] {
  return spec.references
    .flatMap((reference) => {
      const { absence } = reference;
      const isOpen = absence && isMeant(reference) && absence.origin !== 'create';
      return isOpen && (needsFile(reference) || !isBareDataFile(absence.path))
        ? { spec, reference, absence }
        : [];
    })
    .filter((it) => isExpected(it) || mayBeOutdated(it));
}

function isBareDataFile(path: string): boolean {
  return !path.includes('/') && isDataFile(path);
}

/** The line takes the file for granted. */
function isExpected(absent: Absent): boolean {
  const { reference } = absent;
  const { action, expects, shape, form } = reference;
  const { origin, isLocal, path } = absent.absence;
  // GSD writes its summaries and reports as the work goes on.
  if (action === 'change' && isPlanningRecord(path)) return false;
  if (needsFile(reference)) return origin !== 'touch' && (shape === 'file' || isLocal);
  if (origin !== null || shape !== 'file') return false;
  if (!isLocal && (!isSourceCode(path) || mayBeElsewhere(absent))) return false;
  if (action !== 'read') return expects === 'present';
  return (
    (expects === 'present' || form === 'link') && path.includes('/') && !TOOL_FOLDER.test(path)
  );
}

/** The line would do for a new file, but not for one that base has just got rid of. */
function mayBeOutdated({ reference }: Absent): boolean {
  // A bare name fits any file of that name that base ever had.
  const isPath = reference.shape === 'file' && reference.text.includes('/');
  return isPath && (reference.expects === 'present' || writesInto(reference));
}

/** "Add Y to X" could create X, but hardly right beside a file of almost that path. */
function missesNarrowly({ spec, reference, absence }: Absent, { merged }: Sources): boolean {
  if (!reference.addsTo || absence.origin !== 'touch' || reference.mayBeElsewhere) return false;
  const first = spec.references.find(
    (it) =>
      it.absence?.path === absence.path &&
      it.action !== 'read' &&
      (it.addsTo === true || !isOnlyListed(it)),
  );
  const near = first === reference ? nearPath(absence.path, merged.index) : undefined;
  // A spec that names both means two files.
  return near !== undefined && !spec.references.some(({ path }) => path === near);
}

function isCertain(absent: Absent, wasRemoved: boolean, hasNamesake: boolean): boolean {
  const { origin, isLocal } = absent.absence;
  const { shape, form, text } = absent.reference;
  const isPlainPath = shape === 'file' && form !== 'link' && text.includes('/');
  return (
    needsFile(absent.reference) &&
    isPlainPath &&
    // "Add to X" may create it, but not if base has just got rid of it.
    (origin === null || (origin === 'touch' && wasRemoved)) &&
    // Under a first folder that is unknown here, only a trace shows that this repository is meant.
    (isLocal || USUAL_FOLDER.test(text) || wasRemoved || hasNamesake) &&
    !absent.reference.mayBeElsewhere &&
    !mayBeElsewhere(absent)
  );
}

/** One wrong indent puts a file of a tree in another folder. */
function mayBeMisdrawn({ reference, absence }: Absent, { merged }: Sources): boolean {
  return reference.form === 'tree' && merged.index.endingIn(fileNameOf(absence.path)).length > 0;
}

function mayBeInOtherRepository({ spec, absence }: Absent, { merged }: Sources): boolean {
  const folder = folderOf(absence.path).slice(0, -1);
  return spec.document.spansRepositories && !merged.index.hasFolder(folder);
}

/** In a folder that the repository lacks: foreign code, someone's notes, or a tree the spec adds to. */
function mayBeElsewhere({ spec, absence: { isLocal, isForeign, path } }: Absent): boolean {
  const folder = path.slice(0, path.indexOf('/') + 1);
  const addsTo = (it: Reference): boolean =>
    createsFile(it) && it.targetPath?.startsWith(folder) === true;
  return isForeign || (!isLocal && spec.references.some(addsTo));
}

/** A plan that was committed after its code: base has what it creates, and lost what it deletes. */
function isDone({ spec, reference }: Absent, { base }: Sources): boolean {
  const created = spec.references.flatMap((it) => (createsFile(it) && it.targetPath) || []);
  const existing = created.filter((path) => base.entries.has(path));
  return reference.action === 'delete' && existing.length * 2 > created.length;
}
