import type { DocType } from '../config/settings.js';

export const INTENTS = ['create', 'modify', 'delete', 'mention'] as const;
export type Intent = (typeof INTENTS)[number];

/** What a line says of a file, finer than its intent: it also tells whether the file must exist. */
export const INTENT_OF = {
  /** Plainly a new file. */
  create: 'create',
  /** Plainly changes an existing file. */
  modify: 'modify',
  delete: 'delete',
  /** Seems to change an existing file, but the wording leaves doubt. */
  edit: 'modify',
  /** Puts something in the file, and creates it if need be. */
  touch: 'modify',
  /** Lists it among the files of the work, new or not. */
  list: 'modify',
  /** Says that it goes or went, so its absence is no surprise. */
  retire: 'delete',
  /** Treats it as existing. */
  cite: 'mention',
  /** Shows it in a layout or as an output, which may be of the future. */
  sketch: 'mention',
  mention: 'mention',
  /** Negated, conditional, quoted, or about the past or another project. */
  aside: 'mention',
} as const satisfies Record<string, Intent>;
export type Stance = keyof typeof INTENT_OF;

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
export interface Claim {
  /** As written, with forward slashes and without its lines; joined to its folder in a tree. */
  text: string;
  line: number;
  intent: Intent;
  stance: Stance;
  form: Form;
  shape: Shape;
  citedLines: CitedLines | null;
  citedCode: CitedCode[];
  /** Within a ticked task: history, not a plan. */
  ticked: boolean;
  /** The line of the checkbox task that holds it, if one does. */
  taskLine: number | null;
}

export interface Task {
  line: number;
  /** Its first line, without the box. */
  text: string;
  ticked: boolean;
}

export interface Code {
  /** The line of its first character. */
  line: number;
  text: string;
  /** Within a ticked task. */
  ticked: boolean;
}

export interface SpecDocument {
  path: string;
  /** With `\n` line ends. */
  text: string;
  /** Set if it has so many names that the rest was not read. */
  lastLineRead: number | null;
  docType: DocType;
  /** Every scalar is a string, as typed: `01` stays "01". Empty if there is none. */
  frontMatter: Record<string, unknown>;
  claims: Claim[];
  /** Names of code that it adds. */
  newNames: ReadonlySet<string>;
  /** It copies a project in or scaffolds one, and so brings files that it does not list. */
  bringsInProject: boolean;
  tasks: Task[];
  codeSpans: Code[];
  codeBlocks: (Code & { language: string })[];
  /** Lines under `<!-- pre-gauntlet-ignore -->`. */
  ignoredLines: ReadonlySet<number>;
  /** Its status, in front matter or a status line, says done, resolved, superseded or the like. */
  finishedByStatus: boolean;
}

/** The formats, as the settings select them. */
export interface SpecReader {
  isSpec(path: string): boolean;
  /** Whether the path is where a format keeps finished specs. */
  isArchived(path: string): boolean;
  /** The other documents of the same feature, among `paths`. */
  siblingsOf(path: string, paths: readonly string[]): string[];
  /** `docType` overrules the settings and the format; with neither, it is `tech`. */
  read(path: string, text: string, docType?: DocType): SpecDocument;
}
