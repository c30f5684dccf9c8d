import type { Concern } from '../core/concern.js';
import type { CheckedSpec } from '../facts/specs/checked.js';
import type { Reference } from '../repo/reference.js';
import type { Effect, Item, Mood, Step } from '../spec/spec.js';

const MOODS: Record<Mood, string> = {
  planned: 'still to do',
  current: 'about the code as it is',
  done: 'done, so not checked',
  hypothetical: 'not meant, so not checked',
};
const ACTIONS: Record<Effect['action'], string> = {
  create: 'creates it',
  change: 'changes it',
  delete: 'deletes it',
  read: 'mentions it',
};
const EXPECTATIONS: Record<Effect['expects'], string> = {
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

/** How one line of a spec was read, and what came of it. */
export function renderReading(
  { document, references }: CheckedSpec,
  line: number,
  concerns: readonly Concern[],
): string {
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
    ...steps.map(ofStep),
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
  const raised = concerns
    .filter(({ location }) => location?.path === document.path && location.line === line)
    .map(({ id, severity, rule, title }) => `${severity} ${rule} ${id}: ${title}`);
  return [
    `${document.path}:${line}: ${document.lines[line - 1]?.trim() ?? ''}`,
    ...(parts.length > 0 ? parts : ['It names no file, command or code.']),
    raised.join('\n') || 'No concern stands on this line.',
  ].join('\n\n');
}
