import { DAY_MS } from '../../core/time.js';
import { isOpenInvestigation } from '../../facts/baseline/repro-command.js';
import { evidenceTime } from '../../spec/evidence-time.js';
import { eachSpec, type Rule } from '../rule.js';

export const debugEvidenceStale: Rule = {
  name: 'DEBUG_EVIDENCE_STALE',
  category: 'DOC_TYPE',
  severity: 'WARN',
  standing: 'measures',
  docs: {
    summary: "A debug spec's evidence is over 24 hours old.",
    description:
      'The time is `observed_at` in the front matter, else the newest timestamp in quoted logs. A time without a zone is UTC.',
    wrong: "observed_at: 2025-01-10T09:00Z   (last month's logs)",
    right: 'The logs are collected again, and observed_at says when.',
  },
  check: eachSpec((spec, { now }) => {
    const evidence = isOpenInvestigation(spec) && evidenceTime(spec.document);
    if (!evidence) return [];
    const { written, time, line } = evidence;
    if (time && now.getTime() - time.getTime() <= DAY_MS) return [];
    return [
      {
        line,
        subject: spec.document.path,
        title: time ? 'The evidence is over 24 hours old' : 'The age of the evidence is unknown',
        message: time ? `The newest is from \`${written}\`.` : `\`${written}\` is not a date.`,
        remedy:
          'Check that the fault still shows, and set `observed_at`, written as `2026-01-31T09:00Z`.',
        fingerprint: written,
      },
    ];
  }),
};
