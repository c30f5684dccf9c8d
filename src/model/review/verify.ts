import type { Redact } from '../../core/redaction.js';
import { shortened } from '../../core/wording.js';
import type { Snapshot } from '../../repo/snapshot.js';
import type { SpecDocument } from '../../spec/spec.js';
import type { Objection } from '../critique.js';
import { quoteFinder, quoteFindersFor } from '../quotes.js';
import type { VerifiedFinding } from './result.js';

export interface Claimed {
  document: SpecDocument;
  objections: readonly Objection[];
}

/** Keeps the findings whose quotes are in the spec and in another file of the repository. */
export async function verify(
  claims: readonly Claimed[],
  merged: Snapshot,
  redact: Redact,
): Promise<VerifiedFinding[]> {
  const paths = claims.flatMap(({ objections }) => objections.map(({ path }) => path));
  const files = await quoteFindersFor(paths, merged, redact);
  return claims.flatMap(({ document, objections }) => {
    if (objections.length === 0) return [];
    const findInSpec = quoteFinder(redact(document.text));
    return objections.flatMap((objection) => {
      const inSpec = findInSpec(objection.spec_quote);
      const inCode = files.get(objection.path)?.(objection.code_quote);
      if (!inSpec || !inCode || objection.path === document.path) return [];
      return { ...objection, spec: document.path, inSpec, inCode };
    });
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
