import { groupBy } from '../../core/group.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import type { NumberedTask, SpecDocument } from '../../spec/spec.js';
import { taskKey, waitsOf } from '../../spec/task-order.js';
import type { Finding } from '../rule.js';
import { cycleThrough } from './graph.js';

function byKey({ numberedTasks }: SpecDocument): Map<string, NumberedTask[]> {
  return groupBy(numberedTasks, ({ id }) => taskKey(id));
}

export function taskCycles({ document }: CheckedSpec): Finding[] {
  const tasks = byKey(document);
  const waits = new Map(document.numberedTasks.map((task) => [task, waitsOf(task)]));
  // A number that several tasks have names none of them for sure.
  const awaited = (task: NumberedTask): NumberedTask[] =>
    [...(waits.get(task)?.keys() ?? [])].flatMap((key) => {
      const named = tasks.get(key) ?? [];
      return named.length === 1 ? named : [];
    });
  // A task that is on no cycle, or on a reported one, need not be gone through again.
  const settled = new Set<NumberedTask>();
  const unsettled = (task: NumberedTask): NumberedTask[] =>
    awaited(task).filter((it) => !settled.has(it));
  // Every cycle has a task that waits for a later one, or for itself.
  const starts = document.numberedTasks.filter((task) =>
    awaited(task).some(({ line }) => line >= task.line),
  );
  return starts.reverse().flatMap((task) => {
    const cycle = cycleThrough(task, unsettled);
    for (const member of [task, ...cycle]) settled.add(member);
    if (cycle.length === 0) return [];
    const chain = [...cycle, task].map(({ id }) => id).join(' → ');
    return {
      at: waits.get(task)?.get(taskKey((cycle[1] ?? task).id)),
      subject: task.id,
      title: cycle.length === 1 ? `${task.id} depends on itself` : 'Tasks depend on each other',
      message: `The tasks wait in a circle, so none of them can start: ${chain}.`,
      remedy: 'Correct or remove one of these dependencies.',
      fingerprint: chain,
      atMost: 'WARN',
    };
  });
}

export function sharedIds({ document }: CheckedSpec): Finding[] {
  const groups = [...byKey(document).values()];
  // Where the first number comes again, the numbering starts afresh or a summary repeats it.
  if (groups[0]?.length !== 1) return [];
  return groups.flatMap(([first, second]) => {
    if (!first || second?.level !== first.level) return [];
    if (first.passages[0]?.text === second.passages[0]?.text) return [];
    return {
      at: second.passages[0],
      subject: second.id,
      title: `Two tasks are ${second.id}`,
      message: `The task at line ${first.line} has this number too, so an order to do ${second.id}, or a tick for it, may go to either.`,
      remedy: 'Give it a number of its own.',
      atMost: 'WARN',
      // Spec Kit's tasks are run and ticked by their ids. Other numbers mostly just count.
      isUnproven: !/^T\d/.test(second.id),
    };
  });
}
