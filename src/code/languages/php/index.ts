import { captured, escapePattern } from '../../../core/pattern.js';
import type { CodeFiles } from '../../files.js';
import type { MissingLink } from '../../lookup.js';
import { ENCLOSING } from '../../model.js';
import { classesRead } from '../classes/definitions.js';
import { textsWith } from '../classes/members.js';
import type { Language } from '../language.js';
import { read } from './definitions.js';
import { imports, namespaces } from './namespaces.js';
import { usage } from './usage.js';

const DECLARED = /\b(?:class|interface|trait|enum|function|const)\s+(?=(\w+))/g;
/** What a comment promises, a method sets without declaring it, or a trait's method is renamed to. */
const UNDECLARED =
  /@method\b[^(\n]*?(\w+)\(|@property\b.*?\$(\w+)|\$this->(\w+)\s*=|\bas (?:\w+ )?(\w+);/g;

/** For an editor or an analyser. */
const STUB = /(^|\/)(\.?stubs?\/|_ide_helper|\.phpstorm)|\.stub\.php$/i;

/** Nothing checks a call against the type that is written down, so the object may be a subtype's. */
async function whyMayHave(
  { name, members, owners }: Extract<MissingLink, { kind: 'member' }>,
  files: CodeFiles,
): Promise<string | undefined> {
  if (members.some((it) => it.toLowerCase() === name.toLowerCase()))
    return "the case of a method's name does not matter";
  if (owners.some(({ path }) => STUB.test(path)))
    return "a stub shows only part of a library's class";
  const own = await Promise.all(owners.map(({ path }) => files.text(path)));
  if (/^[A-Z]/.test(name) && (owners[0]?.planned || /\bimplements\b/.test(own.join())))
    return 'it may be a constant of an interface';
  const texts = await textsWith(name, ['php'], files);
  if (texts?.length === 0) return undefined;
  if (texts?.some((text) => new RegExp(String.raw`->${escapePattern(name)}\s*=[^=>]`).test(text)))
    return 'other code sets it';
  const type = escapePattern(owners[0]?.definition.name ?? '');
  const subtypes = await files.search(
    new RegExp(String.raw`\b(extends|implements)\s[\w\\\s,]*\b${type}\b|\\${type} as `),
  );
  return subtypes?.length === 0 ? undefined : 'a subtype may have it';
}

export const php: Language = {
  name: 'PHP',
  grammars: { php: 'php' },
  credits: ['tree-sitter-php: Copyright (c) 2017 Josh Vera, GitHub'],
  ...classesRead(read),
  scan: (text) => captured(text, DECLARED),
  imports,
  doubtful: ({ text }) => Array.from(text.matchAll(UNDECLARED), (it) => it.slice(1).join('')),
  usage,
  wrappers: [
    ['<?php ', ''],
    [`<?php class ${ENCLOSING} {`, '}'],
  ],
  opening: '<?',
  resolve: namespaces.resolve,
  hasAmbientNames: true,
  hasPlainClasses: true,
  async whyUnseen(lack, { files }) {
    if (lack.kind === 'export') return namespaces.whyMayHave(lack.module, lack.name, files);
    return lack.kind === 'member' ? whyMayHave(lack, files) : undefined;
  },
};
