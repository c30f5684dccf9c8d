import { wholeWord } from '../code/words.js';
import type { SpecDocument } from './spec.js';

const IMPORT = /^\s*(import|from|use|export|\} from|const .*require\()/;
const INSTALLS = /install|\badd|\bget\b|\bdep(s\b|endenc)|requirements|package\.json|\.toml|go\.mod|^\s*"?[@\w./-]+"?\s*[:=]|[=>^~]=?\s*\d|@\d/i;

/** Whether the name stands in the document outside its code blocks. */
export function isInProse({ passages }: SpecDocument, name: string): boolean {
  const word = wholeWord(name);
  return passages.some(({ text }) => word.test(text));
}

/** Whether a line installs the package, gives its version or calls it a dependency. */
export function installs({ lines }: SpecDocument, name: string): boolean {
  // A distribution's name often only holds that of its module, as `PyYAML` holds `yaml`.
  const plain = (text: string): string => text.toLowerCase().replaceAll('_', '-');
  return lines.some((text) => plain(text).includes(plain(name)) && INSTALLS.test(text) && !IMPORT.test(text));
}
