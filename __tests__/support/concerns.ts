import { type Concern, concernId } from '../../src/core/concern.js';
import { sha256 } from '../../src/core/digest.js';
import type { Report } from '../../src/report/schema.js';
import { emptyReport } from '../../src/report/build.js';
import type { Verdict } from '../../src/alignment/verdict.js';

export const SPEC = 'docs/specs/a.md';

/** A blocker whose id follows from `name`. */
export function blocker(name: string, fields: Partial<Concern> = {}): Concern {
  const hash = sha256(name);
  return {
    ...{
      id: concernId(hash),
      hash,
      rule: 'FILE_MISSING',
      severity: 'BLOCKER',
      category: 'CONTEXT',
    },
    ...{ subject: name, title: name, message: 'It is not there.', remedy: 'Correct the path.' },
    ...{ spec: SPEC, location: { path: SPEC, line: 3 }, suggestion: null, evidence_refs: [] },
    ...{ aliases: [], drift: null, project: null, ignoredInline: false },
    ...fields,
  } as Concern;
}

export function drift(name: string, fileExists = true) {
  return blocker(name, {
    rule: 'GIT_AFFECTED_FILES_CHANGED',
    drift: { fileExists, specs: [SPEC], broken: [] },
  });
}

export function reportOf(concerns: Concern[], { status, issues }: Verdict): Report {
  const specs = [
    { path: SPEC, doc_type: 'tech' as const, checked: true, references: [], related: [] },
  ];
  return { ...emptyReport(), status, specs, concerns, alignment_issues: issues };
}
