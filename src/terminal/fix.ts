import { readFile } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import type { Concern } from '../core/concern.js';
import { InfraError, messageOf } from '../core/errors.js';
import { oneLine } from '../core/escape.js';
import { groupBy } from '../core/group.js';
import { spansOfFix } from '../engine/fix.js';
import type { InspectionRequest } from '../engine/inspection.js';
import { inspect } from '../engine/session.js';
import { editText, type TextEdit } from '../integrations/edit-text.js';
import { writeAtomically } from '../integrations/write-file.js';
import { withoutCommands } from './request.js';

type Repair = TextEdit & { file: string };

function repairsOf({ fix, location }: Concern, root: string): Repair[] {
  if (!fix || !location) return [];
  const file = resolve(root, location.path);
  return spansOfFix(fix).map((span) => ({ ...fix, ...span, file }));
}

async function repair(file: string, repairs: Repair[]): Promise<Repair[]> {
  try {
    const { bytes, made } = editText(await readFile(file), repairs);
    if (made.length > 0) writeAtomically(file, bytes);
    return made;
  } catch (error) {
    throw new InfraError(
      `Cannot fix ${file}: ${messageOf(error)}. It is unchanged. Run again without --fix.`,
    );
  }
}

/**
 * Applies the fixes until none is left, and prints each. One can uncover another: a line number is
 * checked only once its path is right.
 */
export async function applyFixes(
  prepare: () => Promise<InspectionRequest>,
  { root, output }: { root: string; output: NodeJS.WriteStream },
): Promise<void> {
  // A pass must make a new repair, so two that undo each other cannot loop.
  const printed = new Set<string>();
  for (;;) {
    const { concerns } = await inspect(withoutCommands(await prepare()));
    const repairs = concerns.flatMap((concern) => repairsOf(concern, root));
    const before = printed.size;
    for (const [file, inFile] of groupBy(repairs, (it) => it.file)) {
      for (const { line, start_column, written, replacement } of await repair(file, inFile)) {
        const place = `${relative('.', file)}:${line}:${start_column}`;
        const message = oneLine(`Fixed ${place} ${written} → ${replacement}`);
        output.write(`${message}\n`);
        printed.add(message);
      }
    }
    if (printed.size === before) return;
  }
}
