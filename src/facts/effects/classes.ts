import { propertyOf } from '../../code/languages/jvm/accessors.js';
import { mayBeStandIn } from '../../code/languages/python/stand-ins.js';
import type { MissingLink } from '../../code/lookup.js';
import { looksDeclared } from '../../code/scan.js';
import { isManifest } from '../../core/file-kinds.js';
import { fileNameOf, folderOf } from '../../core/paths.js';
import { escapePattern } from '../../core/pattern.js';
import { wholeWord, wordsOf } from '../../core/words.js';
import { lineInstalling } from '../../spec/search.js';
import type { Passage } from '../../spec/spec.js';
import type { Effects } from './effects.js';
import type { SpecLine } from './table.js';

type Link<Kind> = Extract<MissingLink, { kind: Kind }>;

const SUBTYPE = /\b(extends|implements)\b|(\)|\b(class|object|interface) \w+) : [A-Z]/;

function writesFile(effects: Effects, test: (name: string) => boolean): SpecLine | undefined {
  return effects.rows('file').find(({ does, name }) => does !== 'removes' && test(name))?.by;
}

/** As in `php artisan make:model Cart` and `dotnet new classlib -n Shop.Carts`. */
function generates(name: string, effects: Effects): SpecLine | undefined {
  const isIt = (line: string): boolean => /make:| new /.test(line) && wholeWord(name).test(line);
  return effects.search(
    ({ commands }) => commands.find(({ words }) => isIt(words.join(' ')))?.line,
  );
}

/** A plan declares the namespace, speaks of it, writes into a folder of its name or adds a library. */
export function makesNamespace(
  { name, parent, separator }: Link<'namespace'>,
  effects: Effects,
): SpecLine | undefined {
  const [part = ''] = wordsOf(name.slice(parent.length));
  const firstMissing = parent + separator + part;
  const declaration = new RegExp(
    String.raw`(package|namespace)\w*\W{1,6}${escapePattern(name)}\b`,
    'i',
  );
  const hasPart = (text: string): boolean => wholeWord(part.toLowerCase()).test(text.toLowerCase());
  return (
    effects.proposes(({ text }) => declaration.test(text)) ??
    effects.proposes(({ files, text }) => files.some(isManifest) && hasPart(text)) ??
    writesFile(effects, (it) => hasPart(/\.(java|kt|cs|php)$/.test(it) ? folderOf(it) : it)) ??
    effects.mentions(name) ??
    effects.search((document) => lineInstalling(document, firstMissing)) ??
    generates(part, effects)
  );
}

/** A file's folder need not be its namespace, and plans often shorten these long paths. So any place will do. */
export async function addsToNamespace(
  { name, module }: Link<'export'>,
  effects: Effects,
): Promise<SpecLine | undefined> {
  const folders = [...new Set(module.files.map(folderOf))];
  return (
    writesFile(effects, (it) => fileNameOf(it).replace(/\..*/, '') === name) ??
    generates(name, effects) ??
    (await effects.adds(name, { paths: [...module.files, ...folders] })) ??
    effects.declares(name)
  );
}

/** On the JVM, a new field may bring its accessors, and a new getter is a property to Kotlin. An extension may be written anywhere. */
export async function addsMember(
  lack: Link<'member'>,
  effects: Effects,
): Promise<SpecLine | undefined> {
  const { name, owners } = lack;
  const paths = owners.map(({ path }) => path);
  const home = { paths, owners: owners.map(({ definition }) => definition.name) };
  const isOfJvm = paths.some((path) => /\.(java|kt)$/.test(path));
  const getter = `get${name.charAt(0).toUpperCase()}${name.slice(1)}`;
  const names = new Set(isOfJvm ? [name, propertyOf(name), getter] : [name]);
  // After a check of its type, PHP and Kotlin take an object for one of a subtype, however far down.
  const mayNarrow = paths.some((path) => /\.(php|kt)$/.test(path));
  const isOfExtension = ({ text }: Passage): boolean =>
    /\bextension\b/i.test(text) && wholeWord(name).test(text);
  // A hunk that does not parse still shows the head of an extension, in C# or in Kotlin, or of Dart's constructor.
  const word = escapePattern(name);
  const head = new RegExp(
    String.raw`\b${word}(<[^(]*>)?\(\s*this \w|\b(fun|factory) [^=(\n]*\.${word}\(`,
  );
  const isOfDart = paths.some((path) => path.endsWith('.dart'));
  const constructor = new RegExp(
    String.raw`\.${word}\([\s{[]*((this|super)\.|(?!const|await)[\w<>?]+ \w)`,
  );
  return (
    (await Promise.all([...names].map((it) => effects.adds(it, home)))).find(Boolean) ??
    effects.proposes(({ text }) => mayNarrow && SUBTYPE.test(text) && looksDeclared(text, name)) ??
    effects.proposes(({ text }) => head.test(text) || (isOfDart && constructor.test(text))) ??
    (mayBeStandIn(lack) ? await effects.declares(name) : undefined) ??
    effects.search(({ passages }) => passages.find(isOfExtension)?.line)
  );
}
