import { tooLarge } from '../../code/skip.js';
import { flatMapAsync } from '../../core/group.js';
import { versionsOfFile } from '../../facts/claims/symbol.js';
import { skipOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { effectsOf } from '../../facts/effects/effects.js';
import { perSpec } from '../../facts/per-spec.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import type { Reference } from '../../repo/reference.js';
import type { CitedCode, CitedLines } from '../../spec/spec.js';
import { isMeant } from '../../spec/steps.js';
import { isAtLines, likeliestLine, linesHolding } from './cited-code.js';

/** A reference that cites lines of a file, and where the file disagrees. */
type BrokenCitation = { at: Reference; path: string; lines: CitedLines; text: string[] } & (
  | { kind: 'no-line' }
  /** `now` is the line that holds the code, if any does. */
  | { kind: 'moved'; code: CitedCode; now: number | null }
);

function breaches(at: Reference, path: string, lines: CitedLines, file: string): BrokenCitation[] {
  const text = file.replace(/\r?\n$/, '').split(/\r?\n/);
  const cited = { at, path, lines, text };
  // A range that ends a little late is a rough way to say "to the end".
  if (lines.first > text.length || lines.last > text.length * 1.1 + 2)
    return [{ ...cited, kind: 'no-line' }];
  return at.citedCode.flatMap((code) => {
    const holding = linesHolding(text, code);
    // A name that is nowhere in the file is SYMBOL_MISSING's.
    const isMoved =
      holding.length > 0 ? !isAtLines(text, holding, lines) : code.asserted && code.name === null;
    if (!isMoved) return [];
    // Many lines may call a function, and few with these arguments.
    const verbatim = code.text.includes('(') ? linesHolding(text, { ...code, name: null }) : [];
    const now = likeliestLine(text, verbatim.length > 0 ? verbatim : holding, lines.first);
    return { ...cited, kind: 'moved', code, now };
  });
}

/** A citation holds if it is true of base or of the branch, which may already do what the spec says. */
export function brokenCitationsOf(
  context: Context,
): (spec: CheckedSpec) => Promise<BrokenCitation[]> {
  const { ask } = context;
  const isOfNewName = (it: BrokenCitation): boolean =>
    it.kind === 'moved' && !!ask(effectsOf).find('name', 'adds', it.code.name ?? '');
  return perSpec(({ references }) =>
    flatMapAsync(references.filter(isMeant), async (at) => {
      const { path, targetPath, citedLines, expects, action } = at;
      if (!path || !targetPath || !citedLines || (expects !== 'present' && action !== 'read'))
        return [];
      const texts = await versionsOfFile(path, context);
      if (texts.length === 0)
        ask(skipOf)(...tooLarge(`the lines and names cited in \`${path}\``, path));
      const broken = texts.map((text) =>
        breaches(at, path, citedLines, text).filter((it) => !isOfNewName(it)),
      );
      return broken.every(({ length }) => length > 0) ? (broken[0] ?? []) : [];
    }),
  );
}
