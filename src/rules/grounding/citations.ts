import type { CheckedSpec } from '../../engine/change.js';
import type { BrokenCitation } from './facts.js';
import { once } from '../../core/once.js';
import type { Reference } from '../../repo/reference.js';
import { type Snapshot, textOf } from '../../core/ports/repository.js';
import type { Sources } from '../../engine/sources.js';
import type { CitedCode, Stance } from '../../spec/spec.js';
import { isAtLines, likeliestLine, linesHolding } from './cited-code.js';

const TAKES_FOR_GRANTED: readonly Stance[] = ['modify', 'delete', 'edit', 'cite', 'mention'];

interface Citation {
  spec: string;
  reference: Reference;
  path: string;
  /** Null if the spec or a sibling brings that code in. */
  code: CitedCode | null;
}

/** A citation holds if it is true of base or of the branch, which may already do what the spec says. */
export async function collectCitations(
  sources: Sources,
  specs: CheckedSpec[],
): Promise<BrokenCitation[]> {
  const citations = specs.flatMap(citationsIn);
  const paths = citations.map(({ path }) => path);
  const changed = paths.filter((path) => {
    const entry = sources.merged.entries.get(path);
    // A link can be the same while the file that it leads to is not.
    return entry?.kind === 'symlink' || entry?.id !== sources.base.entries.get(path)?.id;
  });
  const [present, onBase] = await Promise.all([
    linesIn(sources.merged, paths),
    linesIn(sources.base, changed),
  ]);
  return citations.flatMap((citation) => {
    const [lines, baseLines] = [present(citation.path), onBase(citation.path)];
    const broken = lines && check(citation, lines);
    return broken && (!baseLines || check(citation, baseLines)) ? broken : [];
  });
}

function citationsIn({ document, siblings, references }: CheckedSpec): Citation[] {
  if (document.finishedByStatus) return [];
  const isNew = ({ name }: CitedCode): boolean =>
    name !== null && [document, ...siblings].some(({ newNames }) => newNames.has(name));
  return references.flatMap((reference) => {
    const { path, meant, ticked, stance, citedLines, citedCode } = reference;
    if (path === null || meant === null || ticked || !TAKES_FOR_GRANTED.includes(stance)) return [];
    const known = citedCode.filter(
      (code) => !isNew(code) && (citedLines !== null || code.asserted),
    );
    const codes = known.length === 0 && citedLines ? [null] : known;
    return codes.map((code) => ({ spec: document.path, reference, path, code }));
  });
}

async function linesIn(
  snapshot: Snapshot,
  paths: string[],
): Promise<(path: string) => string[] | undefined> {
  const contents = await snapshot.read(paths);
  return once((path: string) =>
    textOf(contents.get(path))
      ?.replace(/\r?\n$/, '')
      .split(/\r?\n/),
  );
}

function check({ code, ...cited }: Citation, text: string[]): BrokenCitation | null {
  const lines = cited.reference.citedLines;
  // A range that ends a little late is a rough way to say "to the end".
  if (lines && (lines.first > text.length || lines.last > text.length * 1.1 + 2)) {
    return { ...cited, kind: 'no-line', lines, lineCount: text.length };
  }
  if (!code) return null;
  const holding = linesHolding(text, code);
  if (holding.length === 0 && !code.asserted) return null;
  if (holding.length === 0 && code.name !== null) return { ...cited, kind: 'no-symbol', code };
  if (!lines || isAtLines(text, holding, lines)) return null;
  const now = likeliestLine(text, holding, lines.first);
  return { ...cited, kind: 'moved', lines, code, now, found: text[lines.first - 1] ?? '' };
}
