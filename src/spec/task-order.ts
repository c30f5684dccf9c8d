import { escapePattern } from '../core/pattern.js';
import type { NumberedTask, Passage, SpecDocument } from './spec.js';

const ID = String.raw`(?:Task )?T?\d+(?:\.\d+)*[a-z]?\b`;
/** With no subject before it, since "T004 depends on T002" may stand in any task. */
const WAITS = new RegExp(
  String.raw`(?:^|[(\[,;.|—–-]) ?(?:depends on|depends|dependencies|blocked by):? (?:tasks )?(${ID}(?:(?:,| and|, and| \+| &) ${ID})*)(?! ?[–-] ?T?\d| (?:of|in|from) )`,
  'gim',
);

/** One spelling for `T003`, "Task 3" and "3". */
export function taskKey(id: string): string {
  return id.toLowerCase().replace(/^(task )?t?0*(?=\d)/, '');
}

/** Whether a task names another, in its code too. Its author then knows in which order they come. */
export function speaksOf(
  task: NumberedTask,
  { id }: NumberedTask,
  { lines }: SpecDocument,
): boolean {
  const [, word, number = ''] = /^(task )?(.*)/i.exec(id) ?? [];
  const name = `${word ? String.raw`tasks? (\S+ ){0,4}?(\d+[–-])?` : ''}${escapePattern(number)}`;
  const pattern = new RegExp(String.raw`\b(${name}|(next|later|following) tasks?)\b`, 'i');
  return lines.slice(task.line - 1, task.endLine).some((line) => pattern.test(line));
}

/** The keys of the tasks that a task says it waits for, each with the passage that says so. */
export function waitsOf({ passages }: NumberedTask): Map<string, Passage> {
  const waits = passages.flatMap((passage) =>
    [...passage.text.replace(/[*_`]/g, '').matchAll(WAITS)]
      .flatMap(([, list = '']) => list.match(new RegExp(ID, 'gi')) ?? [])
      .map((id) => [taskKey(id), passage] as const),
  );
  return new Map(waits);
}
