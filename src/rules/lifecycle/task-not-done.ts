import { posix } from 'node:path';
import { countsAsWork, isSourceCode, isTest } from '../../core/file-kinds.js';
import { flatMapAsync } from '../../core/group.js';
import { extensionOf, fileNameOf, folderOf } from '../../core/paths.js';
import { textOf } from '../../core/ports/repository.js';
import { partsOfName, wordsOf } from '../../core/words.js';
import type { Context } from '../../facts/context.js';
import type { ResolvedSpec } from '../../facts/specs/checked.js';
import { type FeatureWork, type Shortfall, workOf } from '../../facts/work/work.js';
import { intentOfReference, type Reference } from '../../repo/reference.js';
import { offersChoice } from '../../spec/search.js';
import { needsFile, writesInto } from '../../spec/steps.js';
import { quotedLine } from '../evidence.js';
import type { Finding, Rule } from '../rule.js';
import { newTicksOf } from './ticks.js';

/** More untrue ticks than this have one cause. */
const MAX_APART = 4;

/** These words are part of a finding's id. */
const STATES: Record<Shortfall, string> = {
  missing: 'does not exist',
  untouched: 'is untouched',
  'not-deleted': 'still exists',
};

/** "Write the summary to `out/report.md`" more often tells what the product does than what to edit. */
function promisesWork(reference: Reference): boolean {
  const { confidence, text, absence } = reference;
  if (confidence === 'certain') return true;
  const isOwnSource = text.includes('/') ? countsAsWork(text) : isSourceCode(text);
  return writesInto(reference) && isOwnSource && absence?.isLocal !== false;
}

/** The file that a line means. A bare name that no file has stands for itself. */
function pathOf({ targetPath, absence, shape }: Reference): string | undefined {
  return (
    targetPath ??
    (shape === 'file' && absence && isSourceCode(absence.path) ? absence.path : undefined)
  );
}

/** Real ticks of these kinds were mostly true: the task needed no edit, or its file got another name. */
function mayBeTrue(
  reference: Reference,
  path: string,
  shortfall: Shortfall,
  work: FeatureWork,
): boolean {
  if (shortfall === 'untouched') return !needsFile(reference) && !reference.addsTo;
  if (shortfall !== 'missing') return false;
  const planned = new Set(work.orders.map((it) => it.path));
  const words = partsOfName(posix.parse(path).name).filter((it) => it !== 'test');
  const isNamesake = (other: string): boolean =>
    extensionOf(other) === extensionOf(path) &&
    words.filter((it) => partsOfName(fileNameOf(other)).includes(it)).length * 2 > words.length;
  const others = work.touchedPaths.filter((it) => !planned.has(it) && isTest(it) === isTest(path));
  return others.some((it) => isNamesake(it) || (isTest(path) && folderOf(it) === folderOf(path)));
}

function undoneFiles(spec: ResolvedSpec, work: FeatureWork, { position }: Context): Finding[] {
  const isNewlyTicked = newTicksOf(spec);
  // A mark or a heading is looser than a box, so it is questioned only where most of it is untrue.
  const isNewlyMarked = ({ mood, task, line }: Reference): boolean =>
    work.isUntrueRecord && mood === 'done' && !task?.ticked && spec.addedLines.has(line);
  const ticked = spec.references.filter((it) => isNewlyTicked(it) || isNewlyMarked(it));
  const worked = new Set(
    ticked
      .filter((it) => work.touched.endingIn(it.targetPath ?? it.text).length)
      .map((it) => it.task),
  );
  const plannedOnBase = new Set(spec.before?.steps.map(({ text }) => text));
  return ticked.filter(promisesWork).flatMap((reference) => {
    const path = pathOf(reference);
    const shortfall = path !== undefined && work.shortfallOf(path, reference);
    // Where the wording leaves doubt, work in any file of the task will do.
    if (!shortfall || (writesInto(reference) && worked.has(reference.task))) return [];
    // A task that comes with its tick has often turned out to need no edit. The table shows it.
    if (shortfall === 'untouched' && !plannedOnBase.has(reference.text)) return [];
    return {
      path,
      line: reference.line,
      subject: path,
      title: `The task is ${isNewlyTicked(reference) ? 'ticked' : 'marked as done'}, but \`${path}\` ${STATES[shortfall]}`,
      message: `The task says to ${intentOfReference(reference)} it. Neither this branch nor ${position.base.name} has done so.`,
      remedy: 'Push the work, untick the task, or name the file that really changed.',
      fingerprint: STATES[shortfall],
      isUnproven: mayBeTrue(reference, path, shortfall, work),
    };
  });
}

function inAnyCase(code: string): string {
  return code.toLowerCase().replaceAll('_', '');
}

async function unwrittenSymbols(
  spec: ResolvedSpec,
  { orders }: FeatureWork,
  { merged, position }: Context,
): Promise<Finding[]> {
  const isNewlyTicked = newTicksOf(spec);
  const promised = spec.document.symbols.flatMap((symbol) => {
    if (symbol.action !== 'create' || !isNewlyTicked(symbol)) return [];
    const file = spec.references.find((it) => it.line === symbol.line && it.text === symbol.file);
    return file?.path && isSourceCode(file.path) ? { symbol, path: file.path } : [];
  });
  if (promised.length === 0) return [];
  // It may have been written in any other file of the work.
  const paths = [...promised, ...orders, ...position.branchChanges].map(({ path }) => path);
  const contents = await merged.read(paths.filter(isSourceCode));
  const words = new Set(
    [...contents.values()].flatMap((it) => wordsOf(inAnyCase(textOf(it) ?? ''))),
  );
  return promised
    .filter(
      ({ symbol, path }) =>
        contents.get(path)?.kind === 'text' && !words.has(inAnyCase(symbol.name)),
    )
    .map(({ symbol: { line, text }, path }) => ({
      path,
      line,
      subject: text,
      title: `The task is ticked, but \`${text}\` is not in \`${path}\``,
      message: 'The task says to add it. No file of the feature or of this branch has that name.',
      remedy: 'Push the work, untick the task, or give the name that was really used.',
      fingerprint: path,
      isUnproven: offersChoice(spec.document, line),
    }));
}

export const taskNotDone: Rule = {
  name: 'TASK_NOT_DONE',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: 'The pull request ticks a task whose file or function shows no work.',
    description:
      'The file is absent (for a deletion, present), it lacks a function that the task adds to it, or, for a task that base has, nobody has touched it since the spec was merged. The spec may be on base, come with the code, or be archived by the same pull request. Ticks that base has, a spec that the repository shows to be written after its work, and a file that landed under a nearby name raise nothing. Where the wording leaves doubt, work in any file of the task will do. It is a note if the task may have needed no edit, offers a choice, or seems done in a file that no line plans. Five or more in one document are one warning.',
    wrong: '- [x] Create `src/limit.ts`   (there is no such file)',
    right: '- [ ] Create `src/limit.ts`',
  },
  check: async (context) =>
    flatMapAsync(await context.ask(workOf), (work) =>
      flatMapAsync(work.specs, async (spec) => {
        const findings = [
          ...undoneFiles(spec, work, context),
          ...(await unwrittenSymbols(spec, work, context)),
        ];
        const areMany = findings.filter(({ isUnproven }) => !isUnproven).length > MAX_APART;
        return findings.map((finding) => ({
          ...finding,
          spec: spec.document.path,
          evidence: [quotedLine(spec.document, finding.line ?? 1)],
          group: areMany ? 'ticks' : undefined,
        }));
      }),
    ),
};
