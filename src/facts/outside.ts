import { isCredentials, isGenerated, isManifest } from '../core/file-kinds.js';
import { once } from '../core/once.js';
import { fileNameOf, folderOf, lineageOf } from '../core/paths.js';
import { ignoreTest } from '../repo/ignored.js';
import type { Snapshot } from '../repo/snapshot.js';
import { OUTPUT_FOLDERS, TOOL_FOLDERS } from '../vocabulary/folders.js';
import type { Context } from './context.js';

/** Each developer has their own. */
const PERSONAL = /\.local(\.\w+)?$/;

const HEADER_CHARACTERS = 500;
const COMMENT = /\/\*[^]*?(\*\/|$)|"""[^]*?("""|$)|(?<=^|\n)[ \t]*(\/\/|#).*/g;
/** What a generator says of the file, and not what a person says of an id or a report. */
const SAYS_GENERATED =
  /@generated\b|\bdo not edit\b|\bdo not modify( (this file|it|by hand|manually|directly)|\W*$)|<auto-?generated|(^\W*|\b(file|code|class|module|types)( (is|was|are|were|has been))? )(auto(matically)?[- ]?generated(\W*$| (by|from|with|file|code|types))|generated (by|from|with|using|automatically))/im;
const ANNOTATED_TYPE = /^(@|\[)([\w.:]+\.)?Generated(Code)?\b/m;

function hasGeneratedHeader(text = ''): boolean {
  const header = text.slice(0, HEADER_CHARACTERS);
  return (
    ANNOTATED_TYPE.test(header) || SAYS_GENERATED.test(header.match(COMMENT)?.join('\n') ?? '')
  );
}

/** Whether or not anyone has told git to ignore it yet. A folder that holds files is the project's own. */
function isUntrackedOutput(path: string, { index }: Snapshot): boolean {
  const own = folderOf(path).slice(0, -1);
  return lineageOf(own).some((folder) => {
    const [name, parent] = [fileNameOf(folder), folderOf(folder)];
    if (TOOL_FOLDERS.includes(name)) return !index.hasFolder(own);
    const isAtRoot = (): boolean => parent === '' || index.filesIn(parent).some(isManifest);
    return OUTPUT_FOLDERS.includes(name) && isAtRoot() && !index.hasRootFolder(folder);
  });
}

/**
 * Says why a plan need not account for a file: it changes, or comes to be, without a step that
 * names it. A folder ends in a slash.
 */
export function outsideOf({ merged }: Context): (path: string) => Promise<string | undefined> {
  const isIgnored = ignoreTest(merged);
  return once(async (path: string) => {
    const isThere = merged.entries.has(path);
    if (isGenerated(path) || (isThere && hasGeneratedHeader(await merged.text(path))))
      return `a tool writes \`${path}\``;
    if (isThere) return undefined;
    if (isCredentials(path) || PERSONAL.test(path)) return 'each developer has their own';
    const folders = lineageOf(folderOf(path).slice(0, -1));
    const namesakes = folders.flatMap((it) => merged.index.endingIn(it));
    if (namesakes.some((it) => merged.entries.get(it)?.kind !== 'file'))
      return 'git does not look into a submodule or a linked folder';
    const [first] = folders;
    if (first && merged.entries.has('.gitmodules') && !merged.index.hasFolder(first))
      return "it may be written from a submodule's root";
    if (isUntrackedOutput(path, merged)) return "it lies in a build's or a tool's folder";
    return (await isIgnored(path)) ? 'git ignores it' : undefined;
  });
}
