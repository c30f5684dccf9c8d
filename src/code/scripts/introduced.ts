import type { SpecDocument } from '../../spec/spec.js';
import { announcedNames } from '../announcements.js';

const ADDS =
  /\b(add|creat|introduc|defin|regist|renam|install)|\bnew\b|追加|作成|新規|添加|新增|추가/i;
const HOLDER = /\b(scripts?|targets?|package\.json|makefile)\b|スクリプト|脚本|스크립트/i;
/** `"seed": "…"` in JSON, `seed:` in a makefile, and `npm pkg set scripts.seed=…`. */
const DEFINITION =
  /"([\w:-]{1,80})"\s{0,9}:|^[+ ]{0,9}([\w-]{1,80}) ?:|\bscripts\.([\w:-]{1,80})/gm;
const INSTALL = /\b(?:npm|pnpm|yarn|bun) (?:add|install|i) ([^\n&;`]{1,300})/g;

function namesIn(text: string): string[] {
  return text.match(/\w(?:[\w:-]{0,80}\w)?/g) ?? [];
}

/** Names that the document may be adding as scripts, targets or programs. It errs towards more. */
export function introducedNames({ text, codeSpans }: SpecDocument): string[] {
  const additions = text.split('\n').filter((line) => ADDS.test(line) && HOLDER.test(line));
  // A list of new scripts, in any language, gives each name alone and the file nearby.
  const listsNames = additions.length > 0 || /package\.json|makefile/i.test(text);
  return [
    ...announcedNames(text),
    ...additions.flatMap(namesIn),
    ...[...text.matchAll(DEFINITION)].map((match) => match.slice(1).join('')),
    ...[...text.matchAll(INSTALL)].flatMap(([, packages = '']) => namesIn(packages)),
    ...(listsNames ? codeSpans.map((span) => span.text) : []),
  ];
}
