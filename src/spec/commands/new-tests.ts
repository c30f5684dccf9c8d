import { ORDERS_TESTS } from '../../vocabulary/commands.js';
import type { Command, SpecDocument } from '../spec.js';
import { selectorsOf } from './selectors.js';

function picksTests({ words }: Command): boolean {
  return selectorsOf(words).length > 0;
}

/** The line that has the name, other than in a command that picks tests. */
export function lineNamingTest(
  { lines, commands }: SpecDocument,
  name: RegExp,
): number | undefined {
  const isPicking = (line: number): boolean =>
    commands.some((it) => it.line <= line && line <= it.endLine && picksTests(it));
  const index = lines.findIndex((text, at) => name.test(text) && !isPicking(at + 1));
  return index < 0 ? undefined : index + 1;
}

/** The line that asks for tests, and does not show their code before tests are next run. */
export function lineOrderingUnshownTests(
  { passages, listings, commands }: SpecDocument,
  holdsTests: (path: string) => boolean,
): number | undefined {
  const shown = listings.filter(({ role, files }) => role === 'proposed' && files.some(holdsTests));
  const runs = commands.filter(picksTests);
  return passages.find(({ text, line: order }) => {
    if (!ORDERS_TESTS.test(text)) return false;
    const run = runs.find(({ line }) => line >= order)?.line ?? Infinity;
    return !shown.some(({ line }) => order < line && line < run);
  })?.line;
}
