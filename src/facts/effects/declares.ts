import { type CodeIndex, withTheirMembers } from '../../code/code-index.js';
import { languageOfListing } from '../../code/languages/index.js';
import {
  type CodeReference,
  type Definition,
  ENCLOSING,
  type SourceWithUses,
} from '../../code/model.js';
import { looksDeclared } from '../../code/scan.js';
import { isSourceCode } from '../../core/file-kinds.js';
import { extensionTagged } from '../../core/languages.js';
import { endsIn, folderOf } from '../../core/paths.js';
import { escapePattern } from '../../core/pattern.js';
import type { Listing } from '../../spec/listing.js';

/** Where a name would have to be declared. */
export interface Home {
  /** A folder ends in a slash. */
  paths: readonly string[];
  /** The type and its bases, for a member. */
  owners?: readonly string[];
  /** A plan changes it, so a block that does not name its own file may be for it. */
  isChanged?: boolean;
}

/** Whether a name, as a spec spells it, may be this file or lie in this folder. */
export function mayBe(written: string, path: string): boolean {
  if (!path.endsWith('/')) return endsIn(path, written) || endsIn(written, path);
  const folder = folderOf(written);
  return folder !== '' && (endsIn(path, folder) || `/${written}`.includes(`/${path}`));
}

export function namesItsFolder(path: string): boolean {
  return /(^|\/)(index|mod|__init__)\.[^/]+$/.test(path);
}

/** A fragment, such as one field, may not parse as a declaration. So a name counts as declared if a line has it and does not use or import it. */
function standsAlone(
  name: string,
  text: string,
  { uses, imports }: Pick<SourceWithUses, 'uses' | 'imports'>,
): boolean {
  const isOfName = (it: CodeReference): boolean =>
    ('name' in it && it.name === name) || ('of' in it && isOfName(it.of));
  const used = new Set(
    [...uses, ...imports].filter(({ reference }) => isOfName(reference)).map(({ line }) => line),
  );
  const word = new RegExp(`(?<![\\w$."']|::)${escapePattern(name)}(?![\\w$])`);
  return text
    .split('\n')
    .some(
      (line, index) => word.test(line) && !used.has(index + 1) && !/^\s*(\/\/|#|\*)/.test(line),
    );
}

/** In a piece that does not parse, the head of a method reads as a call. Its types tell it from one. */
function hasTypedHead(name: string, text: string): boolean {
  const head = String.raw`^[\w \t*]*\b${escapePattern(name)}(<[^(\n]*>)?\(\s*([\w.]+\??: |\): )`;
  return new RegExp(head, 'm').test(text);
}

/** As the type's own member, as an extension, or in a subtype, which a cast may reach. */
function givesMember(definition: Definition, name: string, owners: Home['owners'] = []): boolean {
  const { owner = '', isExtension = false, shape } = definition;
  if (definition.name === name) return isExtension || owners.includes(owner);
  const isSubtype = shape?.bases.some((it) => it && 'name' in it && owners.includes(it.name));
  return isSubtype === true && shape?.members.some((it) => it.name === name) === true;
}

/** Whether proposed code that holds the name declares it at its home; without a home, anywhere. */
export async function declares(
  listing: Listing,
  name: string,
  home: Home | undefined,
  code: CodeIndex,
): Promise<boolean> {
  const { files, text } = listing;
  const isAtHome = !home || files.some((file) => home.paths.some((path) => mayBe(file, path)));
  const mayBeAtHome =
    isAtHome || files.length === 0 || (!listing.isNamed && home.isChanged === true);
  const language = languageOfListing(listing);
  const isCode = isSourceCode(`.${extensionTagged(listing.language)}`);
  if (!language || (!language.grammar && !home?.owners))
    return mayBeAtHome && (home !== undefined || !isCode || looksDeclared(text, name));
  const source = await code.read(text, language);
  const definitions = withTheirMembers(source.definitions);
  if (home?.owners && definitions.some((it) => givesMember(it, name, home.owners))) return true;
  const owners = definitions.flatMap((it) => (it.name === name ? (it.owner ?? '') : []));
  // A member of some other type is no excuse.
  const isOfOther = (owner: string): boolean =>
    !['', ENCLOSING].includes(owner) && home?.owners !== undefined;
  // A method is often put in the file that passes its type on, such as `lib.rs`.
  const isBesideOwner =
    source.definitions.some((it) => it.name === name && it.signature?.hasReceiver) &&
    home?.owners !== undefined &&
    files.some((file) => home.paths.some((path) => folderOf(path) === folderOf(file)));
  // Where a piece does not parse, a new member may be read as a use, or as another type's.
  const isMisread = source.doubtful !== 'any' && source.doubtful.has(name);
  if (isAtHome && home?.owners && isMisread && standsAlone(name, text, { uses: [], imports: [] }))
    return true;
  if (owners.length > 0) return (mayBeAtHome || isBesideOwner) && !owners.every(isOfOther);
  // What another file of its folder imports, a module does not have.
  const isModule = files.some((file) =>
    home?.paths.some((it) => mayBe(file, it) && (!it.endsWith('/') || namesItsFolder(file))),
  );
  const isPassedOn = source.imports.some(
    ({ as, reach }) => as === name && (reach === 'importers' || (reach === 'both' && isModule)),
  );
  const isMethod = home?.owners !== undefined && hasTypedHead(name, text);
  return (
    mayBeAtHome &&
    (isPassedOn || isMethod || looksDeclared(text, name) || standsAlone(name, text, source))
  );
}
