import { groupBy } from '../../core/group.js';
import { wordsOf } from '../../core/words.js';
import type { CodeName } from '../../spec/code-names.js';
import type { NameChange } from './comparison.js';
import { losesSignature, type WrittenSignature, signatureIn } from './signature.js';

const AFTER_KEYWORD =
  /\b(?:class|def|enum|fn|func?|function|mixin|module|protocol|struct) +(?:self\.)?([\w$]+)\(?/g;
/** `Future<void> save(`, but not `await save(` or `x = save(`. */
const AFTER_TYPE =
  /^[ \t]*(?!(?:await|case|else|for|guard|if|new|return|switch|throw|try|while|yield|const)\b)(?:[\w<][\w<>,?[\]]{0,80} ){1,6}\*?([\w$]+)\(/gm;

/** The signatures of what seems to be defined under a name; null stands for a type. */
function definitionsIn(path: string, text: string): (name: string) => (WrittenSignature | null)[] {
  const matches = [...text.matchAll(AFTER_KEYWORD), ...text.matchAll(AFTER_TYPE)];
  const byName = groupBy(matches, ([, name]) => name);
  return (name) =>
    (byName.get(name) ?? []).map(({ 0: written, index }) =>
      written.endsWith('(') ? signatureIn(path, text.slice(index), name) : null,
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
