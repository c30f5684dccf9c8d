import { extensionOf } from '../../../core/paths.js';
import { wholeWord } from '../../../core/words.js';
import type { CodeFiles } from '../../files.js';
import { looksDeclared } from '../../scan.js';

/** The texts of the files of a language that have the name. Null if they cannot all be read. */
export async function textsWith(
  name: string,
  extensions: readonly string[],
  files: CodeFiles,
): Promise<string[] | null> {
  const paths = await files.search(
    wholeWord(name),
    (path) => extensions.includes(extensionOf(path)),
    `whether another file adds \`${name}\``,
  );
  return paths && Promise.all(paths.map(async (path) => (await files.text(path)) ?? ''));
}

/**
 * Whether a member may be an extension: one of these texts, which all have the name, declares it
 * as one, or they use it and none declares it, so that it is a library's.
 */
export function mayBeExtension(name: string, texts: string[] | null, extension: RegExp): boolean {
  if (!texts || texts.some((text) => extension.test(text))) return true;
  return texts.length > 0 && !texts.some((text) => looksDeclared(text, name));
}
