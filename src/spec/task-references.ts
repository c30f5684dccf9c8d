import type { Item, SpecDocument } from './spec.js';
import { eachLineOf } from './steps.js';

/** How tasks are numbered: "Task 3" in most formats, `T003` in Spec Kit. */
const NUMBERINGS = [
  {
    definition: /^[^\w\n]{0,9}(?:\d+[.)] \W{0,4})?Tasks? (\d[\d ,+&/–-]{0,20})/gim,
    reference: /\bTask (\d{1,3})\b(?![-/]\d\d)/g,
  },
  { definition: /^[^\w\n]{0,9}T(\d{3})/gm, reference: /(?<![\w/-])T(\d{3})\b/g },
];
/** The passage may speak of another document's tasks, or of a task that is gone. */
export const OF_ELSEWHERE =
  /(?<!\bthis )\b(plan|phase|spec|story|sprint|milestone|feature|part|pr|issue|ticket)\b|\b(original|former|previous|old|parent|was|were|no|dropped|removed|merged|folded|renumbered|future|new)\b|\.md\b|\b\d\d-\d\d|#\d/i;

/** A place where a document points to one of its tasks by number. */
export interface TaskReference extends Item {
  /** As written. */
  text: string;
  number: number;
  /** The numbers that the document gives to its tasks, in order. */
  defined: number[];
}

/** "Tasks 3-5" defines three. */
function numbersIn(label: string): number[] {
  return [...label.matchAll(/(\d{1,3})(?:[-–](\d{1,3}))?/g)].flatMap(([, first, last = first]) => {
    const length = Math.max(Number(last) - Number(first), 0) + 1;
    return Array.from({ length }, (_, offset) => Number(first) + offset);
  });
}

export function taskReferencesOf({ passages, text: whole }: SpecDocument): TaskReference[] {
  // An unclosed fence may hide a heading from the Markdown reading, so the text counts too.
  const texts = [whole.replace(/<name>/g, '\n'), ...passages.map(({ text }) => text)];
  return NUMBERINGS.flatMap(({ definition, reference }) => {
    const labels = texts.flatMap((text) => [...text.matchAll(definition)]);
    const numbers = new Set(labels.flatMap(([, label = '']) => numbersIn(label)));
    const defined = [...numbers].sort((one, other) => one - other);
    if (defined.length === 0) return [];
    return passages
      .filter(({ text }) => !OF_ELSEWHERE.test(text))
      .flatMap(eachLineOf)
      .flatMap((item) => {
        const matches = [...item.text.replace(/`[^`]*`|"[^"]*"/g, '').matchAll(reference)];
        return matches.map(([text, number]) => ({
          ...item,
          text,
          number: Number(number),
          defined,
        }));
      });
  });
}
