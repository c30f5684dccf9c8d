import type { DocType } from '../config/settings.js';
import type { Listing, NameClaim } from './listing.js';

export const INTENTS = ['create', 'modify', 'delete', 'mention'] as const;
export type Intent = (typeof INTENTS)[number];

/** Whether a line is an order, a record, a statement about today's code, or not meant at all. */
export type Mood = 'planned' | 'done' | 'current' | 'hypothetical';

/** `done` is a claim about the repository. `dropped` is rejected, superseded or the like. */
export type Status = 'open' | 'done' | 'dropped';

/** Something that a spec says, and how it was read. */
export interface Item {
  line: number;
  endLine: number;
  mood: Mood;
  /** The words or the structure that decided the reading, as `explain` prints it. */
  cue: string;
  /** The checkbox task that holds it. */
  task: Task | null;
  /** Its section says why the work is wanted, and not what it is. */
  isMotive?: boolean;
}

/** What a line does to a file, and what it takes for granted. */
export interface FileAction {
  action: 'create' | 'change' | 'delete' | 'read';
  expects: 'present' | 'absent' | 'either';
  confidence: 'certain' | 'likely' | 'guess';
}

/** Where a name stands, which decides how it is looked up. */
export type Form = 'text' | 'link' | 'permalink' | 'tree' | 'command';

/** `unsure` has no extension: it is a file, a folder or a pair of words such as `read/write`. */
export type Shape = 'file' | 'folder' | 'pattern' | 'unsure';

export interface CitedLines {
  /** The path with its lines, as written. */
  text: string;
  first: number;
  last: number;
}

/** What a spec says that a file holds. */
export interface CitedCode {
  /** As written. */
  text: string;
  /** Set if it is a single name: the last part of `Cart.total()`. */
  name: string | null;
  /** The spec says outright that it is there. Other code may be what it proposes. */
  asserted: boolean;
}

/** A place where a spec names something that may be a file. */
export interface Step extends Item, FileAction {
  /** As written, with forward slashes and without its lines; joined to its folder in a tree. */
  text: string;
  form: Form;
  shape: Shape;
  citedLines: CitedLines | null;
  citedCode: CitedCode[];
  /** "Add Y to X" or "In X, …" seldom means a new file, though it can. */
  addsTo?: true;
  /** Its section names a repository, which need not be this one. */
  mayBeElsewhere?: true;
}

/** A place where a sentence names a function or a type. */
export interface SymbolStep extends Item {
  /** As written. */
  text: string;
  /** The last part of `Cart.total()`. */
  name: string;
  action: Exclude<FileAction['action'], 'change'>;
  /** The `text` of the file's step in the same sentence. */
  file: string | null;
}

export interface Task {
  line: number;
  /** Its first line, without the box. */
  text: string;
  ticked: boolean;
  /** The line of the heading above it, or 0. */
  headingLine: number;
  /** `[-]` or `[~]`: someone is at work on it. */
  started: boolean;
}

/** A task that has a number, and so a place in an order: a heading, a box or a GSD `<task>`. */
export interface NumberedTask {
  /** As written: "Task 3", `T003` or `1.2`. */
  id: string;
  /** The level of its heading, or null. */
  level: number | null;
  line: number;
  endLine: number;
  /** The first is its heading or its first paragraph. */
  passages: Passage[];
}

/** A heading, a paragraph, a list's item or a table's row. */
export interface Passage extends Item {
  text: string;
}

/** A code span or a block of code. Its `line` is that of its first character. */
export interface Snippet extends Item {
  text: string;
  form: 'span' | 'fence' | 'indented';
  /** In lower case; empty if none is given. */
  language: string;
  /** The passage that holds a span or introduces a block. */
  lead: string;
}

/** One program with its arguments. */
export interface Command extends Item {
  words: string[];
  /** What each `cd` before it in the same snippet names. */
  folders: string[];
  /** It may as well be meant for the root: there is no `cd`, or only in a chain on an earlier line. */
  isLoose: boolean;
  /** The result that a check plainly demands of it: `! grep` must fail. */
  must: 'pass' | 'fail' | null;
  /** The file that `>` sends its output to. */
  output?: string;
}

export interface SpecDocument {
  path: string;
  /** With `\n` line ends. Outside `spec/`, these two are only quoted, hashed or sent to a model. */
  text: string;
  lines: readonly string[];
  /** Set if it has so many names that the rest was not read. */
  lastLineRead: number | null;
  docType: DocType;
  /** Every scalar is a string, as typed: `01` stays "01". Empty if there is none. */
  frontMatter: Record<string, unknown>;
  /** The line of each key of the front matter. */
  keyLines: ReadonlyMap<string, number>;
  steps: Step[];
  symbols: SymbolStep[];
  passages: Passage[];
  snippets: Snippet[];
  commands: Command[];
  listings: Listing[];
  /** Like `newScripts`, it is read on demand: few checks want it of a spec's siblings. */
  nameClaims(): NameClaim[];
  /** Names of code and of tables that it adds, each with its line. */
  newNames: ReadonlyMap<string, number>;
  /** Names that it may be adding as scripts, targets or programs. It errs towards more. */
  newScripts(): ReadonlyMap<string, number>;
  /** It copies a project in or scaffolds one, and so brings files that it does not list. */
  bringsInProject: boolean;
  /** It speaks of work in another repository too, so what has no trace here may be there. */
  spansRepositories: boolean;
  tasks: Task[];
  numberedTasks: NumberedTask[];
  numberedTaskAt(line: number): NumberedTask | undefined;
  /** Lines under `<!-- pre-gauntlet-ignore -->`. */
  ignoredLines: ReadonlySet<number>;
  /** What its front matter, a status line or a tick in its title says. */
  status: Status;
}

/** The formats, as the settings select them. */
export interface SpecReader {
  /** Whether it may be a spec, going by its path. */
  isSpec(path: string): boolean;
  /** Whether only its name or a general folder says so, and no tool's layout or setting. */
  isGuess(path: string): boolean;
  /** Whether the path is where a format keeps finished specs. */
  isArchived(path: string): boolean;
  /** Where an archived spec most likely stood before. */
  unarchived(path: string): string;
  /** Whether its siblings are other pieces of work, and not other views of the same. */
  standsAlone(path: string): boolean;
  /** The other documents of the same feature, among `paths`. */
  siblingsOf(path: string, paths: readonly string[]): string[];
  /** `docType` overrules the settings and the format; with neither, it is `tech`. */
  read(path: string, text: string, docType?: DocType): SpecDocument;
}
