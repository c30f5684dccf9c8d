import { groupBy } from '../../core/group.js';
import { wordsOf } from '../../core/words.js';
import type { CodeName } from '../../spec/code-names.js';
import { scanDeclarations } from '../scan.js';
import type { NameChange } from './comparison.js';
import { losesSignature, signatureIn, type WrittenSignature } from './signature.js';

/** The signatures of what seems to be defined under a name; null stands for a type. */
function definitionsIn(path: string, text: string): (name: string) => (WrittenSignature | null)[] {
  const scanned = scanDeclarations(text).filter(({ kind }) => kind !== 'value');
  const byName = groupBy(scanned, ({ name }) => name);
  return (name) =>
    (byName.get(name) ?? []).map(({ kind, index }) =>
      kind === 'function' ? signatureIn(path, text.slice(index), name) : null,
    );
}

/**
 * For a file that cannot be parsed: the names that it seems to define, and which of them are gone or
 * have another signature. An edit of a body does not show.
 */
export function compareDefinitions(
  path: string,
  names: CodeName[],
  texts: [before: string, after: string],
): NameChange[] {
  const [before, after] = [definitionsIn(path, texts[0]), definitionsIn(path, texts[1])];
  const words = new Set(wordsOf(texts[1]));
  return [...groupBy(names, ({ name }) => name)].flatMap(([label, same]): NameChange[] => {
    const [old, now] = [before(label), after(label)];
    if (old.length === 0) return [];
    if (!words.has(label)) return [{ label, kind: 'removed' }];
    return losesSignature(old, now, { incidental: same.every((it) => it.incidental) })
      ? [{ label, kind: 'signature', signature: now.join() }]
      : [{ label, kind: 'none' }];
  });
}
