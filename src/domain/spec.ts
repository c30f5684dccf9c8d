import type { DocType } from './settings.js';

export const INTENTS = ['create', 'modify', 'delete', 'mention'] as const;
export type Intent = (typeof INTENTS)[number];

/** A place where a spec names something that may be a file. */
export interface Claim {
  /** As written. */
  text: string;
  line: number;
  intent: Intent;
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
  docType: DocType;
  /** Every scalar is a string, as typed: `01` stays "01". Empty if there is none. */
  frontMatter: Record<string, unknown>;
  claims: Claim[];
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
