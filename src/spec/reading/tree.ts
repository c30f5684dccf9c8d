import { stanceOfLabel } from '../grammar/labels.js';
import { softened } from '../grammar/orders.js';
import { stanceInOtherLanguages } from '../grammar/other-languages.js';
import { decisiveRemark, note } from '../grammar/remarks.js';
import { labelOrNote } from '../grammar/stance.js';
import type { Stance } from '../grammar/stances.js';
import { type Mention, plainMention } from '../grammar/statement.js';
import { pathsInCommand } from '../words/commands.js';
import { MAX_NAME_LENGTH, parseFileName } from '../words/file-name.js';
import { phraseOf } from '../words/token.js';
import { tokenize } from '../words/tokenize.js';

const BRANCH = /[├└┣┗╰]|[|`+\\]--/;
const DRAWING = /^(?:[\s│├└─┃┣┗━╰┬|\uFFFD]|[`+\\]-+|-{2,}|[-*] |📁|📂|📄)*/u;
/** A name, and then nothing or something that is set off from it. */
const ENTRY =
  /^(\S+(?: [\w.-]+(?=\.\w+(?:\s|$)|\/)\S*)??)(\s*$|\s{2,}.*|\s+(?:[#(←—–<[:*（]|\/\/|--? |[^\w\s"'={.$/-]).*)/u;
const HTTP_METHODS = /\b(GET|POST|PUT|PATCH)\W{1,3}DELETE\b|\bDELETE\W{1,3}(GET|POST|PUT|PATCH)\b/g;
const LEADING_MARK = /^([[(][A-Za-z]{3,9}[\])]) +(\S+)/;
const REMARK_CHARACTERS = 120;

interface TreeLine {
  indent: number;
  name: string;
  remark: string;
}

interface Folder {
  indent: number;
  path: string;
  stance: Stance | null;
}

export function isDrawnTree(text: string): boolean {
  return BRANCH.test(text);
}

export function isUnfencedTree(paragraph: string): boolean {
  return /^[├└]─/m.test(paragraph);
}

/** A tree diagram or a plain list of files. Lines that are neither are read as commands or logs. */
export function readListing(text: string, firstLine: number, inherited: Stance | null): Mention[] {
  const lines = text.split('\n').map((line) => line.slice(0, MAX_NAME_LENGTH));
  const entries = lines.map(entryOf);
  const isTree = isDrawnTree(text);
  const isListing = isTree || entries.filter(isPath).length * 2 >= lines.filter(hasText).length;
  const folders: Folder[] = [];
  let label = inherited;
  return lines.flatMap((line, index) => {
    const entry = isListing ? entries[index] : null;
    if (!entry) {
      if (/^[#/A-Z]/.test(line)) label = stanceOfLabel(remarkOf(line)) ?? inherited;
      return pathsInCommand(line).map((name) =>
        plainMention(name, firstLine + index, { stance: 'aside', cue: 'a log or a command' }),
      );
    }
    while ((folders.at(-1)?.indent ?? -1) >= entry.indent) folders.pop();
    const parent = folders.at(-1);
    const path = (parent?.path ?? '') + entry.name;
    const stance = stanceOfEntry(entry.remark, parent?.stance ?? null, label);
    const isFolder = path.endsWith('/') || holds(entry, entries[index + 1]);
    if (isFolder) folders.push({ indent: entry.indent, path: asFolder(path), stance });
    const name = parseFileName(isFolder ? asFolder(path) : path, parent ? 'tree' : 'text');
    if (!name || (!parent && !isFolder && !path.includes('/') && stance === null && !isTree))
      return [];
    const mark = entry.remark.trim();
    const cue = stance !== null && mark ? `the note "${mark}"` : 'its place in a listing';
    return [plainMention(name, firstLine + index, { stance: stance ?? 'sketch', cue })];
  });
}

function hasText(line: string): boolean {
  return /^\s*[^\s#]/.test(line);
}

function isPath(entry: TreeLine | null): boolean {
  return entry !== null && parseFileName(entry.name, 'text') !== null;
}

function entryOf(line: string): TreeLine | null {
  const indent = DRAWING.exec(line)?.[0].length ?? 0;
  const [, name, remark = ''] = ENTRY.exec(line.slice(indent).replace(LEADING_MARK, '$2 $1')) ?? [];
  if (name === undefined || /^(#|\/\/|\.{3}$|…|(rm|cat|touch|git) )|:$/.test(name)) return null;
  return { indent, name: name.replaceAll('`', '').replaceAll('\\', '/'), remark };
}

function holds(entry: TreeLine, next: TreeLine | null | undefined): boolean {
  return !/.\.\w+$/.test(entry.name) && (next?.indent ?? 0) > entry.indent;
}

/** The root is often drawn as `.`, `/` or a placeholder for the project's name. */
function asFolder(path: string): string {
  if (/^(\.?\/?|[<[{(][^/]*[>\]})]\/?)$/.test(path)) return '';
  return path.endsWith('/') ? path : `${path}/`;
}

function remarkOf(text: string): string {
  return phraseOf(tokenize(text.slice(0, REMARK_CHARACTERS), 0));
}

/** A mark may open the comment, close it, or stand in brackets: `# NEW: totals`, `# totals (NEW)`. */
function stanceOfEntry(text: string, folder: Stance | null, label: Stance | null): Stance | null {
  const remark = remarkOf(text);
  const shouted =
    /\b(NEW|CREATE|MODIF(Y|IED)|UPDATED?|EDIT|EXTEND|EXISTING|REMOVED?|DELETED?)\b(?! ?\/)/.exec(
      text.replace(HTTP_METHODS, ''),
    );
  const mark =
    shouted?.[0].toLowerCase() ?? /[([—] (\w+)( [)\]]|$)/.exec(remark.slice(1))?.[1] ?? '';
  const own = decisiveRemark(remark) ?? decisiveRemark(mark) ?? note(mark);
  if (own !== null) return own;
  // A comment may as well say what the file does: "delete account".
  const noted = note(remark) ?? stanceInOtherLanguages(remark);
  const isMarked = /^\W*(modif\w+|\w+( [:—()\]].*)?)$|^\W*modify /.test(remark);
  const covered = folder === 'modify' ? 'list' : folder;
  return labelOrNote(covered ?? label, isMarked || noted === null ? noted : softened(noted));
}
