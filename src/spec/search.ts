import { wholeWord, wordsOf } from '../core/words.js';
import { symbolName } from './grammar/citations.js';
import type { Item, Snippet, SpecDocument } from './spec.js';
import { isMeant } from './steps.js';
import { parseFileName } from './words/file-name.js';

const MEMBER = /^([A-Z]\w+)(?:\.|::)(\w+)(?:\(.*\))?$/;
const TYPE = /^(([a-z]\w*\.){2,})?[A-Z][a-z]\w+$/;
const IMPORT = /^\s*(import|from|use|export|\} from|const .*require\()/;
const INSTALLS =
  /install|\b(npm|pnpm|bun) i\b|\badd|\bget\b|\bdep(s\b|endenc)|requirements|package\.json|\.toml|go\.mod|["'][\^~]?\d+(\.|["'])|[=>~]=\s*\d|@\^?\d|workspace\s*[:=]|\.workspace\b| v\d+\./i;

const ONLY_CHECKS = /^\W*(note\W+)?(check|verify|confirm|inspect)\b/i;

/** Whether the name stands outside the code blocks, other than as something to look up. */
export function isInProse({ passages }: SpecDocument, name: string): boolean {
  const word = wholeWord(name);
  return passages.some(({ text }) => word.test(text) && !ONLY_CHECKS.test(text));
}

/** Whether a line installs the package, gives its version or calls it a dependency. */
export function installs({ lines }: SpecDocument, name: string): boolean {
  // A distribution's name often only holds that of its module, as `PyYAML` holds `yaml`.
  const plain = (text: string): string => text.toLowerCase().replaceAll('_', '-');
  return lines.some(
    (text) => plain(text).includes(plain(name)) && INSTALLS.test(text) && !IMPORT.test(text),
  );
}

/** The names of code in its code spans: `Cart.total()` gives both. */
export function namesInSpans({ snippets }: Pick<SpecDocument, 'snippets'>): string[] {
  return snippets
    .filter(
      ({ form, text }) => form === 'span' && symbolName(text) !== null && /[A-Z_(]/.test(text),
    )
    .flatMap(({ text }) => wordsOf(text.replace(/\(.*/, '')));
}

/** The code spans such as `Cart.total()` and `Cart::new`. */
export function membersInSpans({
  snippets,
}: SpecDocument): { at: Item; owner: string; name: string }[] {
  return snippets.flatMap((at) => {
    const [, owner, name] = (at.form === 'span' && MEMBER.exec(at.text)) || [];
    // An entry that opens with its signature describes a member to be written.
    const isEntry = at.text.endsWith(')') && /^\W{0,3}`[A-Z]\w+(\.|::)\w+\(/.test(at.lead);
    return owner && name && !isEntry && parseFileName(at.text, 'text')?.shape !== 'file'
      ? { at, owner, name }
      : [];
  });
}

/** The code spans that are meant and hold just a type, with or without its package. */
export function typesInSpans({ snippets }: SpecDocument): Snippet[] {
  return snippets.filter((it) => it.form === 'span' && isMeant(it) && TYPE.test(it.text));
}

/** Whether the prose speaks of bringing the name in from elsewhere. */
export function isSaidToBeBrought({ passages }: SpecDocument, name: string): boolean {
  return passages.some(
    ({ text }) =>
      /\b(import|mov(e|ing)|cop(y|ied)|extract)/i.test(text) && wholeWord(name).test(text),
  );
}
