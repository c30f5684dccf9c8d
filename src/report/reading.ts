import type { Inspection } from '../engine/inspection.js';
import type { Resolution } from '../facts/claims/claim.js';
import type { SpecLine } from '../facts/effects/table.js';
import type { CheckedSpec } from '../facts/specs/checked.js';
import type { Reference } from '../repo/reference.js';
import type { FileAction, Item, Mood, Step } from '../spec/spec.js';
import { paragraphs } from './markdown-concerns.js';

const MOODS: Record<Mood, string> = {
  planned: 'still to do',
  current: 'about the code as it is',
  done: 'done, so not checked',
  hypothetical: 'not meant, so not checked',
};
const ACTIONS: Record<FileAction['action'], string> = {
  create: 'creates it',
  change: 'changes it',
  delete: 'deletes it',
  read: 'mentions it',
};
const EXPECTATIONS: Record<FileAction['expects'], string> = {
  present: 'it must exist',
  absent: 'it must not exist yet',
  either: 'it need not exist',
};

function placeOf(reference: Reference | undefined): string {
  if (!reference) return 'none: it is not taken for a path of this repository';
  const { path, targetPath, strategy, absence, shape } = reference;
  if (path !== null)
    return `${path}, ${targetPath === null ? 'guessed' : 'found'} by ${strategy ?? 'the files of its time'}`;
  if (absence)
    return `none: ${absence.path} does not exist${absence.origin ? ', but the feature may create it' : ''}`;
  if (targetPath !== null) return `${targetPath}, which base has removed since`;
  return shape === 'file' ? 'none: several have that name' : `none: it is a ${shape}`;
}

function described(title: string, { mood, cue }: Item, ...more: string[]): string {
  return [title, `mood:   ${MOODS[mood]}`, `cue:    ${cue}`, ...more].join('\n  ');
}

function outcomeOf(resolution: Resolution<unknown>): string {
  const place = ({ spec, line }: SpecLine): string => `${spec}:${line}`;
  switch (resolution.is) {
    case 'found':
      return resolution.path === undefined ? 'found' : `found in ${resolution.path}`;
    case 'planned':
      return `planned at ${place(resolution.by)}`;
    case 'unknown':
      return `not judged, since ${resolution.why}`;
    case 'absent':
      if (resolution.removedBy) return `deleted at ${place(resolution.removedBy)}`;
      if (resolution.addedLaterBy) return `created only at ${place(resolution.addedLaterBy.by)}`;
      return resolution.near ? `absent; the nearest is ${resolution.near}` : 'absent';
  }
}

/** How one line of a spec was read, what was looked up, and what came of it. */
export function renderReading(
  spec: CheckedSpec,
  line: number,
  { concerns, resolved, lowered, progress }: Inspection,
): string {
  const { document, references } = spec;
  const isHere = (item: Item): boolean => item.line <= line && line <= item.endLine;
  const ofStep = (step: Step): string =>
    described(
      `Name ${step.text}`,
      step,
      `effect: ${ACTIONS[step.action]} (${step.confidence}); ${EXPECTATIONS[step.expects]}`,
      `file:   ${placeOf(references.find((it) => isHere(it) && it.text === step.text))}`,
    );
  const steps = document.steps.filter(isHere);
  const commands = document.commands.filter(isHere);
  const known = [...steps.map(({ text }) => text), ...commands.map(({ words }) => words.join(' '))];
  const parts = [
    // The words of a command are looked up with it.
    ...steps.filter(({ form, mood }) => form !== 'command' || mood !== 'hypothetical').map(ofStep),
    ...commands.map((it) => described(`Command ${it.words.join(' ')}`, it)),
    ...document.snippets
      .filter(
        (it) => isHere(it) && !known.some((text) => it.form === 'span' && it.text.includes(text)),
      )
      .map((it) =>
        described(
          it.form === 'span' ? `Code ${it.text}` : `Block of code ${it.language}`.trim(),
          it,
        ),
      ),
  ];
  const lookUps = resolved
    .filter((it) => it.spec === document.path && isHere(it.claim.at))
    .map(
      ({ noun, claim, resolution }) =>
        `Looked up the ${noun} ${claim.name}: ${outcomeOf(resolution)}`,
    );
  const raised = concerns
    .filter(({ location }) => location?.path === document.path && location.line === line)
    .map(({ id, severity, rule, title }) => `${severity} ${rule} ${id}: ${title}`);
  const milder = lowered
    .filter(
      ({ finding }) => finding.spec === document.path && (finding.at ?? finding).line === line,
    )
    .map(({ rule, why }) => `${rule} counts for less here, since ${why}.`);
  const isDone = progress(spec).state !== 'proposed';
  return paragraphs(
    `${document.path}:${line}: ${document.lines[line - 1]?.trim() ?? ''}`,
    ...(parts.length > 0 ? parts : ['It names no file, command or code.']),
    isDone && 'The work is carried out, so the code and names in this spec are not looked up.',
    [...new Set(lookUps)].join('\n'),
    [
      ...(raised.length > 0 ? raised : ['No concern stands on this line.']),
      ...new Set(milder),
    ].join('\n'),
  );
}
