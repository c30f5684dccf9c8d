import type { Fix, Span } from '../core/concern.js';
import { spansOf } from '../spec/places.js';
import type { Context } from './context.js';
import type { Finding } from './rule.js';

function withSpans(fix: Pick<Fix, 'written' | 'replacement'>, spans: Span[]): Fix | undefined {
  const unique = new Map(spans.map((span) => [`${span.line}:${span.start_column}`, span]));
  const [first, ...repeats] = unique.values();
  return first && { ...first, written: fix.written, replacement: fix.replacement, repeats };
}

/** Every place that a fix changes. */
export function spansOfFix({ line, start_column, end_column, repeats }: Fix): Span[] {
  return [{ line, start_column, end_column }, ...repeats];
}

/** Places a finding's correction in its spec. There is no fix if the line spells the text otherwise. */
export function fixOf(finding: Finding, { specs, request }: Context): Fix | undefined {
  const { correction, at, line = 1 } = finding;
  if (!correction) return undefined;
  const { written, replacement } = correction;
  const spec = specs.find(({ document }) => document.path === finding.spec);
  const isSecret = [written, replacement].some((text) => request.redact(text) !== text);
  if (!spec || isSecret || written === replacement) return undefined;
  return withSpans(correction, spansOf(spec.document, at ?? { line, endLine: line }, written));
}

/** One concern stands for all lines with its fault, so its fix repairs them all. */
export function joinedFix(first: Fix | undefined, later: Fix | undefined): Fix | undefined {
  if (!first || !later) return first ?? later;
  const isSame = first.written === later.written && first.replacement === later.replacement;
  return isSame ? withSpans(first, [...spansOfFix(first), ...spansOfFix(later)]) : first;
}
