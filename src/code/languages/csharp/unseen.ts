import { groupBy } from '../../../core/group.js';
import { escapePattern } from '../../../core/pattern.js';
import type { CodeFiles } from '../../files.js';
import type { Declared } from '../../lookup.js';
import { mayBeExtension, textsWith } from '../classes/members.js';
import type { Language } from '../language.js';

/** A partial type is whole only if its parts are in several files, none of them a view's or a designer's. */
async function lacksAPart(owners: Declared[], files: CodeFiles): Promise<boolean> {
  const lacks = [...groupBy(owners, (it) => it.definition.name)].map(async ([name, parts]) => {
    const paths = [...new Set(parts.map(({ path }) => path))];
    const texts = await Promise.all(paths.map((path) => files.text(path)));
    const partial = new RegExp(String.raw`\bpartial (\w+ )+${escapePattern(name)}\b`);
    const isWhole = paths.length > 1 && !/\.(razor|a?xaml|cshtml|designer)\.cs/i.test(paths.join());
    return !isWhole && partial.test(texts.join());
  });
  return (await Promise.all(lacks)).includes(true);
}

export const whyUnseen: Language['whyUnseen'] = async (lack, { files, isCalled }) => {
  if (lack.kind !== 'member') return undefined;
  const { name, owners } = lack;
  if (await lacksAPart(owners, files)) return 'a tool may write another part of its type';
  const texts = await textsWith(name, ['cs'], files);
  const isInAny = (pattern: RegExp): boolean => texts?.some((it) => pattern.test(it)) !== false;
  const [type, word] = [owners[0]?.definition.name ?? '', name].map(escapePattern);
  const namespace = new RegExp(
    String.raw`\b(namespace|using) ([\w.]+\.)?${type}(\.${word}\b|\s*[;{])`,
  );
  if (isInAny(namespace)) return 'a namespace has the name of its type';
  const extension = new RegExp(
    String.raw`\b${word}\s*(<[^(]*>)?\(\s*(\[.*\]\s*)?(ref |in )?this\b|\bextension\s*(<.*>)?\(`,
  );
  const isExtension = isCalled ? mayBeExtension(name, texts, extension) : isInAny(extension);
  return isExtension ? 'it may be an extension' : undefined;
};
