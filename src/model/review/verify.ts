import { flatMapAsync } from '../../core/group.js';
import type { Redact } from '../../core/redaction.js';
import { shortened } from '../../core/wording.js';
import type { Snapshot } from '../../repo/snapshot.js';
import type { SpecDocument } from '../../spec/spec.js';
import type { Objection } from '../critique.js';
import { findCodeQuote, findQuote } from '../quotes.js';
import type { VerifiedFinding } from './result.js';

/** Keeps the findings whose quotes are in the spec and in another file of the repository. */
export function verify(
  { path, text }: SpecDocument,
  objections: readonly Objection[],
  source: { merged: Snapshot; redact: Redact },
): Promise<VerifiedFinding[]> {
  const shown = source.redact(text);
  return flatMapAsync(objections, async (objection) => {
    const inSpec = findQuote(shown, objection.spec_quote);
    const inCode = objection.path !== path && (await findCodeQuote(objection, source));
    return inSpec && inCode ? [{ ...objection, spec: path, inSpec, inCode }] : [];
  });
}

/** Shortens a finding to fit the bot's comment. The start of a quote is enough to find it again. */
export function toRemember(finding: VerifiedFinding, redact: Redact): Objection {
  const startOf = (quote: string): string => shortened(quote, 200).replace(/…$/, '');
  return {
    severity: finding.severity,
    title: shortened(redact(finding.title), 120),
    message: shortened(redact(finding.message), 600),
    spec_quote: startOf(finding.spec_quote),
    path: finding.path,
    code_quote: startOf(finding.code_quote),
  };
}
