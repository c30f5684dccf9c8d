import { posix } from 'node:path';
import { EFFECTS } from '../grammar/stances.js';
import type { Block } from '../markdown/blocks.js';
import type { Step } from '../spec.js';
import { isOnlyListed, isReadFirst } from '../steps.js';

/** A plan's task writes each of its `<files>`, new or not, unless its prose says that one exists. */
export function withTaskFiles(steps: Step[], fileTags: readonly Block[]): Step[] {
  let task = -1;
  const keyed = steps.map((step) => {
    while ((fileTags[task + 1]?.line ?? Infinity) <= step.line) task++;
    return { step, key: task === -1 ? null : `${task} ${posix.basename(step.text)}` };
  });
  const existing = new Set(
    keyed
      .filter(
        ({ step }) => isReadFirst(step) || (step.expects === 'present' && step.action !== 'read'),
      )
      .map(({ key }) => key),
  );
  return keyed.map(({ step, key }) =>
    isOnlyListed(step) && key !== null && !existing.has(key)
      ? { ...step, ...EFFECTS.touch, cue: "a task's <files>" }
      : step,
  );
}
