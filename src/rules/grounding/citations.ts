import { tooLarge } from '../../code/skip.js';
import { flatMapAsync } from '../../core/group.js';
import { once } from '../../core/once.js';
import { skipOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { isClosed } from '../../facts/work/progress.js';
import type { Reference } from '../../repo/reference.js';
import type { CitedCode, CitedLines } from '../../spec/spec.js';
import { isMeant } from '../../spec/steps.js';
import { isAtLines, likeliestLine, linesHolding } from './cited-code.js';

/** A reference that says what a file holds, and where the file disagrees. */
type BrokenCitation = { at: Reference; path: string } & (
  | { kind: 'no-symbol'; code: CitedCode; text: string[] }
  | { kind: 'no-line'; lines: CitedLines; text: string[] }
  /** `now` is the line that holds the code, if any does. */
  | { kind: 'moved'; lines: CitedLines; code: CitedCode; text: string[]; now: number | null }
);

/** `code` is null where only lines are cited. */
function breach(
  at: Reference,
  path: string,
  code: CitedCode | null,
  text: string[],
): BrokenCitation | null {
  const lines = at.citedLines;
  const cited = { at, path, text };
  // A range that ends a little late is a rough way to say "to the end".
  if (lines && (lines.first > text.length || lines.last > text.length * 1.1 + 2)) {
    return { ...cited, kind: 'no-line', lines };
  }
  if (!code) return null;
  const holding = linesHolding(text, code);
  if (holding.length === 0 && !code.asserted) return null;
  if (holding.length === 0 && code.name !== null) return { ...cited, kind: 'no-symbol', code };
  if (!lines || isAtLines(text, holding, lines)) return null;
  return { ...cited, kind: 'moved', lines, code, now: likeliestLine(text, holding, lines.first) };
}

function citesAnything({ citedLines, citedCode }: Reference): boolean {
  return citedLines !== null || citedCode.length > 0;
}

function citedBy({ document, siblings }: CheckedSpec, reference: Reference): (CitedCode | null)[] {
  const { citedLines, citedCode, expects, action } = reference;
  if (!isMeant(reference) || (expects !== 'present' && action !== 'read')) return [];
  const isNew = ({ name }: CitedCode): boolean =>
    name !== null && [document, ...siblings].some(({ newNames }) => newNames.has(name));
  const wasMoved = ({ name }: CitedCode): boolean =>
    document.symbols.some(
      (it) => it.name === name && it.action === 'delete' && it.line < reference.line,
    );
  const known = citedCode.filter(
    (code) => !isNew(code) && !wasMoved(code) && (citedLines !== null || code.asserted),
  );
  return known.length === 0 && citedLines ? [null] : known;
}

/** A citation holds if it is true of base or of the branch, which may already do what the spec says. */
export function brokenCitationsOf(
  context: Context,
): (spec: CheckedSpec) => Promise<BrokenCitation[]> {
  const { merged, base } = context;
  const versionsOf = once(async (path: string) => {
    const texts = await Promise.all([merged.text(path), base.text(path)]);
    if (texts[0] === undefined && merged.entries.get(path)?.kind === 'file')
      context.ask(skipOf)(...tooLarge(`the lines and names cited in \`${path}\``, path));
    return texts.map((text) => text?.replace(/\r?\n$/, '').split(/\r?\n/));
  });
  return (spec) =>
    flatMapAsync(
      isClosed(spec, context) ? [] : spec.references.filter(citesAnything),
      async (reference) => {
        const { path, targetPath } = reference;
        const cited = citedBy(spec, reference);
        if (path === null || targetPath === null || cited.length === 0) return [];
        const [present, onBase] = await versionsOf(path);
        return cited.flatMap((code) => {
          const broken = present && breach(reference, path, code, present);
          return broken && (!onBase || breach(reference, path, code, onBase)) ? broken : [];
        });
      },
    );
}
