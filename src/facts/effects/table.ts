import { posix } from 'node:path';
import { keyOf } from '../../code/tables/edit.js';
import { allEdits } from '../../code/tables/planned.js';
import { madeBy } from '../../spec/commands/needs.js';
import { newVariablesOf } from '../../spec/keys.js';
import type { SpecDocument, Step } from '../../spec/spec.js';
import { createsFile, needsFile } from '../../spec/steps.js';

export interface SpecLine {
  spec: string;
  line: number;
}

/** One thing that a plan does. */
export interface Row {
  /** What may add a file, such as writing into it or a `cp`, only "changes" it. What "edits" one needs it. */
  does: 'adds' | 'changes' | 'edits' | 'removes';
  /** As written. */
  name: string;
  by: SpecLine;
}

type Entry = [does: Row['does'], name: string, line: number];

function added(names: Iterable<[string, number]>): Entry[] {
  return Array.from(names, ([name, line]) => ['adds', name, line]);
}

function doneBy(step: Step): Row['does'] {
  if (step.action === 'delete') return 'removes';
  return createsFile(step) ? 'adds' : needsFile(step) ? 'edits' : 'changes';
}

function filesOf({ steps, listings, commands }: SpecDocument): Entry[] {
  const changed = (paths: string[], line: number): Entry[] =>
    paths.map((path) => ['changes', posix.normalize(path), line]);
  return [
    ...steps
      .filter(({ action }) => action !== 'read')
      .map((step): Entry => [doneBy(step), posix.normalize(step.text), step.line]),
    ...listings.flatMap(({ role, files, line }) =>
      role === 'proposed' ? changed(files, line) : [],
    ),
    ...commands.flatMap((command) => changed(madeBy(command), command.line)),
  ];
}

function namesOf({ newNames, symbols }: SpecDocument): Entry[] {
  const removed = symbols.filter(({ action }) => action === 'delete');
  return [...added(newNames), ...removed.map(({ name, line }): Entry => ['removes', name, line])];
}

/** Tables and columns, by their keys. */
function tablesOf(document: SpecDocument): Entry[] {
  return [
    ...allEdits(document).flatMap(({ action, table, column, line }): Entry[] => {
      if (action !== 'create' && action !== 'drop') return [];
      return [[action === 'create' ? 'adds' : 'removes', keyOf(table, column), line]];
    }),
    ...added(Array.from(document.newNames, ([name, line]) => [keyOf(name), line])),
  ];
}

const READERS = {
  file: filesOf,
  name: namesOf,
  table: tablesOf,
  script: (document: SpecDocument) => added(document.newScripts()),
  'CSS variable': (document: SpecDocument) => added(newVariablesOf(document)),
};

export type RowKind = keyof typeof READERS;

/** What these documents do to things of one kind. It errs towards more, which raises nothing. */
export function rowsOf(kind: RowKind, documents: readonly SpecDocument[]): Row[] {
  return documents.flatMap((document) =>
    READERS[kind](document).map(([does, name, line]) => ({
      does,
      name,
      by: { spec: document.path, line },
    })),
  );
}
