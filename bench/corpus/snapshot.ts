import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { reported } from './figures.js';
import type { Replayed } from './replay.js';
import { nameOf } from './rows.js';

const FOLDER = join(import.meta.dirname, 'findings');

/** One line for each finding, with none of the repositories' text, so that a change shows as a diff. */
export function writeSnapshot(set: string, results: Replayed[]): void {
  const lines = results.flatMap((result) =>
    reported(result)
      .filter(({ rule }) => rule !== 'NOT_CHECKED')
      .map(({ id, severity, rule, location }) => {
        const place = location ? ` ${location.path}:${location.line}` : '';
        return `${nameOf(result.row)} ${id} ${severity} ${rule}${place}\n`;
      }),
  );
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(
    join(FOLDER, `${basename(set, '.jsonl')}.txt`),
    [...new Set(lines)].sort().join(''),
  );
}
