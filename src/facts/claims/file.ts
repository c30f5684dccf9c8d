import { isSourceCode } from '../../core/file-kinds.js';
import { fileNameOf, folderOf } from '../../core/paths.js';
import type { Commit } from '../../core/ports/repository.js';
import { type Absence, type Reference, willChange, willDelete } from '../../repo/reference.js';
import { isDataFile, isInHome } from '../../repo/spelling.js';
import { nearPath } from '../../repo/suggestions.js';
import { isPlanningRecord } from '../../spec/plan/plan.js';
import { createsFile, isOnlyListed, isReadFirst, needsFile, writesInto } from '../../spec/steps.js';
import { scaffoldsOf } from '../effects/scaffolds.js';
import type { Row } from '../effects/table.js';
import { formerPaths, recentRemovals } from '../git/removals.js';
import { suggestionsOf } from '../git/suggestions.js';
import type { CheckedSpec } from '../specs/checked.js';
import { type Claim, type ClaimKind, type Setting, unknown } from './claim.js';
import { claimsOf } from './resolve.js';

const USUAL_FOLDER =
  /^(src|lib|apps?|core|packages|pkg|internal|cmd|tests?|docs?|scripts|config|views|\.github)\//;

export interface FileClaim extends Claim {
  at: Reference;
}

export interface FileLack extends Absence {
  /** The recent commit of base that deleted or renamed it. */
  lostIn?: Commit;
  /** Git renamed it to what is near. */
  isRenamed?: boolean;
}

/** The line would do for a new file, but not for one that base has just got rid of. */
function mayBeOutdated(reference: Reference): boolean {
  // A bare name fits any file of that name that base ever had.
  const isPath = reference.shape === 'file' && reference.text.includes('/');
  return isPath && (reference.expects === 'present' || writesInto(reference));
}

/** In a folder that the repository lacks: foreign code, someone's notes, or a tree the spec adds to. */
function mayBeElsewhere(
  { isLocal, isForeign, path }: Absence,
  { references }: CheckedSpec,
): boolean {
  const folder = path.slice(0, path.indexOf('/') + 1);
  const addsTo = (it: Reference): boolean =>
    createsFile(it) && it.targetPath?.startsWith(folder) === true;
  return isForeign || (!isLocal && references.some(addsTo));
}

/** The line takes the file for granted, and no other line may bring it about. */
function isExpected(reference: Reference, absence: Absence, spec: CheckedSpec): boolean {
  const { action, expects, shape, form } = reference;
  const { origin, isLocal, path } = absence;
  // GSD writes its summaries and reports as the work goes on.
  if (action === 'change' && isPlanningRecord(path)) return false;
  if (needsFile(reference)) return origin !== 'touch' && (shape === 'file' || isLocal);
  if (origin !== null || shape !== 'file' || (!path.includes('/') && isDataFile(path)))
    return false;
  if (!isLocal && (!isSourceCode(path) || mayBeElsewhere(absence, spec))) return false;
  if (action !== 'read') return expects === 'present';
  return (expects === 'present' || form === 'link') && path.includes('/');
}

/** "Add Y to X" could create X, but hardly right beside a file of almost that path. */
function missesNarrowly(
  reference: Reference,
  { path, origin }: Absence,
  { spec, context }: Setting,
): boolean {
  if (!reference.addsTo || origin !== 'touch' || reference.mayBeElsewhere) return false;
  const first = spec.references.find(
    (it) =>
      it.absence?.path === path &&
      it.action !== 'read' &&
      (it.addsTo === true || !isOnlyListed(it)),
  );
  const near = first === reference ? nearPath(path, context.merged.index) : undefined;
  // A spec that names both means two files.
  return near !== undefined && !spec.references.some((it) => it.path === near);
}

/** A plan that was committed after its code: base has what it creates. */
function isAfterItsCode({ spec, context }: Setting): boolean {
  const created = spec.references.flatMap((it) => (createsFile(it) && it.targetPath) || []);
  return created.filter((path) => context.base.entries.has(path)).length * 2 > created.length;
}

function doubtOf(
  reference: Reference,
  lack: FileLack,
  hasNamesake: boolean,
  setting: Setting,
): string | undefined {
  const { origin, isLocal, path, lostIn } = lack;
  const { shape, form, text } = reference;
  if (!needsFile(reference)) return 'the line does not plainly order it changed';
  if (shape !== 'file' || form === 'link' || !text.includes('/'))
    return 'it is a bare name, a folder or a link';
  if (isInHome(text)) return "it is a path on its author's machine";
  // "Add to X" may create it, but not if base has just got rid of it.
  if (origin !== null && !(origin === 'touch' && lostIn)) return 'another line may create it';
  const isListedBefore = ({ by }: Row): boolean =>
    by.spec === setting.spec.document.path && by.line < reference.line;
  if (willDelete(reference) && !lostIn && setting.effects.writers(path).some(isListedBefore))
    return 'an earlier line lists it, so it may be made and thrown away';
  // Under a first folder that is unknown here, only a trace shows that this repository is meant.
  const hasTrace = isLocal || USUAL_FOLDER.test(text) || lostIn !== undefined || hasNamesake;
  if (!hasTrace || reference.mayBeElsewhere || mayBeElsewhere(lack, setting.spec))
    return "it may be another project's";
  if (lostIn && willDelete(reference) && isAfterItsCode(setting)) return 'the work seems done';
  const folder = folderOf(path);
  const isInNewFolder =
    !setting.context.merged.index.hasFolder(folder.slice(0, -1)) &&
    setting.effects
      .rows('file')
      .some(({ does, name }) => does === 'adds' && folderOf(name) === folder);
  if (isInNewFolder) return 'a plan makes its folder, so it may be new too';
  const isMisdrawn =
    form === 'tree' && setting.context.merged.index.endingIn(fileNameOf(path)).length > 0;
  return isMisdrawn ? 'one wrong indent puts a file of a tree in another folder' : undefined;
}

/** A file that a line of prose, a list or a tree names. */
const FILE: ClaimKind<FileClaim, FileLack> = {
  noun: 'file',
  async lookUp({ at }, { context }) {
    const { path: found, absence: lack } = at;
    if (!lack) {
      const ifDeleted = { path: found ?? '', origin: null, isLocal: true, isForeign: false };
      return { is: 'found', path: found ?? undefined, ifDeleted };
    }
    const { path } = lack;
    const former = await context.ask(formerPaths);
    const wasThere = path.endsWith('/')
      ? former.hasFolder(path.slice(0, -1))
      : former.endingIn(path).length > 0;
    return wasThere
      ? unknown('the branch has removed it, or base has since, which is drift')
      : { is: 'absent', lack, paths: [path] };
  },
  plannedBy: ({ at }, { origin, path }, { spec, effects }) =>
    origin === 'create'
      ? (effects.writes(path) ?? { spec: spec.document.path, line: at.line })
      : effects.creates(path),
  needsAtOnce: ({ at }, { path }) => (needsFile(at) || isReadFirst(at) ? [path] : []),
  async assess({ at }, absence, setting) {
    const { spec, context } = setting;
    const { ask, merged } = context;
    if (ask(scaffoldsOf)(spec)(absence)) return unknown('a new folder or a generator may bring it');
    if (at.mayBeElsewhere && merged.index.filesIn(folderOf(absence.path)).length === 0)
      return unknown('its section is about another repository');
    if (at.action === 'read' && merged.index.exact(absence.path.replace(/\.js(x?)$/, '.ts$1')))
      return unknown('an import spells a TypeScript file so');
    const removal = (await ask(recentRemovals))(absence.path);
    const isNeeded =
      isExpected(at, absence, spec) ||
      (removal ? mayBeOutdated(at) : missesNarrowly(at, absence, setting));
    if (!isNeeded) return unknown('the line does not need it to be there');
    const suggestion = await ask(suggestionsOf)(removal?.path ?? absence.path);
    const lack = { ...absence, lostIn: removal?.commit, isRenamed: suggestion?.isRenamed };
    return {
      lack,
      near: suggestion?.path,
      doubt: doubtOf(at, lack, suggestion !== undefined, setting),
    };
  },
};

export const neededFiles = claimsOf(FILE, (spec) =>
  spec.references
    .filter((at) =>
      at.absence
        ? isExpected(at, at.absence, spec) || mayBeOutdated(at)
        : at.path !== null && needsFile(at) && willChange(at),
    )
    .map((at) => ({ at, name: at.text })),
);
