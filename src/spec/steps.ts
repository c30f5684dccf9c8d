import type { FileAction, Intent, Item, Passage, SpecDocument, Step, Task } from './spec.js';

/** The one answer to "is it meant?": not done yet, and neither negated, conditional nor quoted. */
export function isMeant({ mood }: Item): boolean {
  return mood === 'planned' || mood === 'current';
}

/** The task that holds a line, or the next one under its heading: some formats list files first. */
export function taskOf({ task, line }: Item, { tasks }: SpecDocument): Task | undefined {
  return task ?? tasks.find((next) => next.line >= line && next.headingLine <= line);
}

/** Whether the boxes show a line as still to do. Once one is ticked, a line outside all is a note. */
export function isOpenWork(item: Item, document: SpecDocument): boolean {
  const task = taskOf(item, document);
  return item.mood !== 'done' && (task ? !task.ticked : !document.tasks.some((it) => it.ticked));
}

/** By a tick or a mark on it or above it, or by the box that follows a list of files. */
export function isMarkedDone(item: Item, document: SpecDocument): boolean {
  return item.mood === 'done' || taskOf(item, document)?.ticked === true;
}

/** "Create X". */
export function createsFile({ expects }: FileAction): boolean {
  return expects === 'absent';
}

/** "Modify X" or "Delete X", in so many words. */
export function needsFile({ expects, confidence }: FileAction): boolean {
  return expects === 'present' && confidence === 'certain';
}

/** "Add a field to X", or X in a list of the work's files: it is written, new or not. */
export function writesInto({ action, expects }: FileAction): boolean {
  return action === 'change' && expects === 'either';
}

/** X in a list of the work's files, with no word on what happens to it. */
export function isOnlyListed(effect: FileAction): boolean {
  return writesInto(effect) && effect.confidence === 'guess';
}

/** X alone on a line of such a list, outside any task. */
export function isBareEntry(step: Step, document: SpecDocument): boolean {
  const passage = document.passages.find(({ line }) => line === step.line);
  const isAlone = passage !== undefined && !/\p{L}/u.test(passage.text.replaceAll(step.text, ''));
  return isOnlyListed(step) && isAlone && !taskOf(step, document);
}

/** X in a layout or as an output, which may show the future. */
export function isSketched({ action, expects }: FileAction): boolean {
  return action === 'create' && expects === 'either';
}

/** "See X": it is not changed, but must be there. */
export function citesFile({ action, expects }: FileAction): boolean {
  return action === 'read' && expects === 'present';
}

/** "X has no limit": that X is there is only implied. */
export function isImplied(effect: FileAction): boolean {
  return citesFile(effect) && effect.confidence === 'guess';
}

/** X under a GSD task's `<read_first>`. */
export function isReadFirst(step: Step): boolean {
  return citesFile(step) && step.cue === 'the tag <read_first>';
}

/** The report's coarser word for an effect. */
export function intentOf(effect: FileAction): Intent {
  if (effect.action === 'read' || isSketched(effect)) return 'mention';
  return effect.action === 'change' ? 'modify' : effect.action;
}

/** Each line of a passage or of code, as an item of its own. */
export function eachLineOf({ text, line, mood, cue, task }: Passage): Passage[] {
  return text
    .split('\n')
    .map((it, at) => ({ text: it, line: line + at, endLine: line + at, mood, cue, task }));
}
