import type { Fix, Span } from '../core/concern.js';
import { once } from '../core/once.js';
import type { Context } from '../facts/context.js';
import type { Finding } from '../rules/rule.js';
import { spansOf } from '../spec/places.js';
import type { SpecDocument } from '../spec/spec.js';
import { isCertain } from './certainty.js';

function withSpans(fix: Pick<Fix, 'written' | 'replacement'>, spans: Span[]): Fix | undefined {
  const unique = new Map(spans.map((span) => [`${span.line}:${span.start_column}`, span]));
  const [first, ...repeats] = unique.values();
  return first && { ...first, written: fix.written, replacement: fix.replacement, repeats };
}

/** Every place that a fix changes. */
export function spansOfFix({ line, start_column, end_column, repeats }: Fix): Span[] {
  return [{ line, start_column, end_column }, ...repeats];
}

/** The spec's lines with the invisible characters that its reading drops, since columns count them. */
function savedLinesOf({ request, merged }: Context): (document: SpecDocument) => Promise<string[]> {
  return once(async ({ path, text }: SpecDocument) => {
    const draft = request.drafts?.find((it) => it.path === path)?.text.replace(/^\uFEFF/, '');
    return (draft ?? (await merged.text(path)) ?? text).split(/\r\n?|\n/);
  });
}

/** Places a finding's correction in its spec, if it is certain and the line spells the text so. */
export async function fixOf(finding: Finding, context: Context): Promise<Fix | undefined> {
  const { correction, line = 1, at = { line, endLine: line } } = finding;
  if (!correction) return undefined;
  const { written, replacement } = correction;
  const document = context.specs.find((it) => it.document.path === finding.spec)?.document;
  const isSecret = [written, replacement].some((text) => context.request.redact(text) !== text);
  if (!document || isSecret || written === replacement) return undefined;
  if (!(await isCertain(correction, document, at, context))) return undefined;
  const lines = await context.ask(savedLinesOf)(document);
  return withSpans(correction, spansOf({ ...document, lines }, at, written));
}

/** One concern stands for all lines with its fault, so its fix repairs them all. */
export function joinedFix(first: Fix | undefined, later: Fix | undefined): Fix | undefined {
  if (!first || !later) return first ?? later;
  const isSame = first.written === later.written && first.replacement === later.replacement;
  return isSame ? withSpans(first, [...spansOfFix(first), ...spansOfFix(later)]) : first;
}
