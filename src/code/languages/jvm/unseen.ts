import { escapePattern } from '../../../core/pattern.js';
import { wholeWord } from '../../../core/words.js';
import type { CodeFiles } from '../../files.js';
import type { Scope } from '../../follow/search.js';
import type { MissingLink } from '../../lookup.js';
import { looksDeclared } from '../../scan.js';
import { mayBeExtension, textsWith } from '../classes/members.js';
import { textsMatching } from '../classes/namespaces.js';
import type { Language } from '../language.js';
import { propertyOf } from './accessors.js';
import { JVM_EXTENSIONS, packages, UNREAD_SOURCE } from './packages.js';

type MissingMember = Extract<MissingLink, { kind: 'member' }>;

/** Annotations that write a class named after theirs, as MapStruct's `CartMapperImpl`. */
const WRITES_A_CLASS = '@(Mapper|RecordBuilder|AutoFactory|AutoBuilder|Component|Database)';
const OF_LOMBOK = /^(builder|toBuilder|canEqual|log|\w+Builder)$/;
/** With these, Lombok's names are not those of the fields. */
const LOMBOK_RENAMES =
  /@(Delegate|Accessors|FieldNameConstants|StandardException)\b|\b(static(Name|Constructor)|builder(Method|Class)Name)\b/;

async function whyInPackage(
  { module, name }: Extract<MissingLink, { kind: 'export' }>,
  files: CodeFiles,
): Promise<string | undefined> {
  const others = await files.derived(textsMatching, UNREAD_SOURCE);
  if (wholeWord(name).test(others) || files.named(`${name}.groovy`).length > 0)
    return 'a file in another language may give it';
  const stem = /^(\w+)(Impl|Builder|Factory)$/.exec(name)?.[1];
  const writer =
    stem && new RegExp(String.raw`${WRITES_A_CLASS}\b[^;]*\b(interface|record|class) ${stem}\b`);
  const writers = writer ? await files.search(writer, (it) => module.files.includes(it)) : [];
  return writers?.length === 0
    ? packages.whyMayHave(module, name, files)
    : 'an annotation processor writes it';
}

/** Lombok writes accessors, and Java and Kotlin each see the other's properties in their own way. */
async function isAccessor(
  { name, owners, members }: MissingMember,
  isJava: boolean,
  files: CodeFiles,
): Promise<boolean> {
  const texts = await Promise.all(owners.map(async ({ path }) => (await files.text(path)) ?? ''));
  const lombok = texts.filter((text) => /\blombok\./.test(text));
  if (lombok.some((text) => OF_LOMBOK.test(name) || LOMBOK_RENAMES.test(text))) return true;
  if (lombok.length > 0 && owners[0]?.definition.name.endsWith('Builder')) return true;
  const isMixed = owners.some(({ path }) => path.endsWith('.java') !== isJava);
  // `isOpen` has the getter `isOpen` or `getIsOpen`, by its type.
  const stemOf = (it: string): string => propertyOf(propertyOf(it)).toLowerCase();
  return (isMixed || lombok.length > 0) && members.some((it) => stemOf(it) === stemOf(name));
}

/** An extension is in reach only if it is imported or of the repository. A smart cast reaches a subtype's members. */
async function whyInKotlin(
  { name, owners: [owner] }: MissingMember,
  { path, planned }: Scope,
  files: CodeFiles,
): Promise<string | undefined> {
  if (!planned) return 'a sentence spells an extension as it does a member';
  if (/^[a-z]/.test(name) && planned.importOf(name))
    return 'the code imports an extension of that name';
  const texts = await textsWith(name, JVM_EXTENSIONS, files);
  const word = escapePattern(name);
  const extension = new RegExp(
    String.raw`\b(import|fun|va[lr]) [^=\n]*\.${word}\b|\bas ${word}\b|JvmName\("${word}"`,
  );
  if (mayBeExtension(name, texts, extension)) return 'it may be an extension';
  const own = path === null ? [] : ((await files.source(path))?.imports ?? []);
  const wildcards = [...planned.wildcards, ...own].filter((it) => it.as === '*' && !it.isOptional);
  for (const { reference } of wildcards) {
    const from =
      reference.kind === 'module' && (await packages.resolve(reference.specifier, path, files));
    if (from && 'unknown' in from) return "it may be an extension in a library's package";
  }
  const type = escapePattern(owner?.definition.name ?? '');
  const extensible = new RegExp(
    String.raw`\b((open|abstract|sealed) (\w+ )*class|interface) ${type}\b`,
  );
  const isExtensible =
    owner?.path.endsWith('.java') === true ||
    extensible.test((await files.text(owner?.path ?? '')) ?? '');
  return isExtensible && texts?.some((text) => looksDeclared(text, name))
    ? 'a subtype may have it'
    : undefined;
}

export const whyUnseen: Language['whyUnseen'] = async (lack, { scope, files }) => {
  if (lack.kind === 'export') return whyInPackage(lack, files);
  if (lack.kind !== 'member') return undefined;
  const isJava = scope.language.name === 'Java';
  if (await isAccessor(lack, isJava, files)) return 'the compiler or Lombok writes it';
  const isAllJava = isJava && lack.owners.every(({ path }) => path.endsWith('.java'));
  return isAllJava ? undefined : whyInKotlin(lack, scope, files);
};
