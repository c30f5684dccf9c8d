import type { Verdict } from '../alignment/verdict.js';
import { DOC_TYPES } from '../config/settings.js';
import type { Concern, ReportedConcern } from '../core/concern.js';
import { errorStatusOf, messageOf } from '../core/errors.js';
import type { Redact } from '../core/redaction.js';
import type { Change, Inspection } from '../engine/inspection.js';
import { commandStatus, succeeded } from '../facts/baseline/results.js';
import type { Position } from '../facts/git/position.js';
import type { FeatureWork } from '../facts/work/work.js';
import { intentOfReference } from '../repo/reference.js';
import type { Report, ReportedProgress } from './schema.js';

const MAX_UNNAMED_FILES = 200;

/** The report of a run that had nothing to look at. */
export function emptyReport(): Report {
  return {
    schema_version: 1,
    status: 'COMPLETE',
    error: null,
    enabled: true,
    stage: 'full',
    doc_type: 'tech',
    specs: [],
    concerns: [],
    alignment_issues: [],
    alignment_override: false,
    git_position: null,
    system_state: null,
    context_summary: { context_chars: 0, truncated_sections: [] },
    model_usage: null,
    timings_ms: { git: 0, build: 0, files: 0, total: 0 },
  };
}

export function disabledReport(): Report {
  return { ...emptyReport(), enabled: false };
}

export function errorReport(error: unknown, redact: Redact): Report {
  return { ...emptyReport(), status: errorStatusOf(error), error: redact(messageOf(error)) };
}

export function buildReport(inspection: Inspection, verdict: Verdict): Report {
  const { change, redact } = inspection;
  const specs = reportedSpecs(change, redact);
  return {
    ...emptyReport(),
    status: verdict.status,
    stage: change.stage,
    doc_type: DOC_TYPES.findLast((type) => specs.some((spec) => spec.doc_type === type)) ?? 'tech',
    specs,
    ...(change.absent.length > 0 && { missing_specs: change.absent.map(redact) }),
    concerns: inspection.concerns.map(reportedConcern),
    alignment_issues: verdict.issues,
    alignment_override: verdict.issues.some((issue) => issue.status === 'OVERRIDDEN'),
    git_position: gitPosition(change, redact),
    system_state: change.specs.length > 0 ? systemState(change, redact) : null,
    context_summary: {
      context_chars: change.review.context.length,
      truncated_sections: change.review.truncatedSections,
    },
    model_usage: change.review.usage,
    timings_ms: inspection.timings,
  };
}

export function reportedConcern(concern: Concern): ReportedConcern {
  const { id, rule, severity, category, subject, title, message } = concern;
  const { location, remedy, suggestion, fix, evidence_refs, routine, links } = concern;
  return {
    ...{ id, rule, severity, category, subject, title, message },
    ...{ location, remedy, suggestion, fix, evidence_refs, routine, links },
  };
}

function reportedProgress(
  work: FeatureWork,
  { unnamed }: Change,
  redact: Redact,
): ReportedProgress {
  return {
    feature: work.documents[0]?.path ?? '',
    planned: work.orders.length,
    done: work.orders.length - work.undone.length,
    not_done: work.undone.map(({ path, shortfall, document, reference }) => ({
      path: redact(path),
      state: shortfall,
      ticked: reference.task?.ticked ?? false,
      location: { path: document.path, line: reference.line },
    })),
    unnamed_count: unnamed.length,
    unnamed: unnamed.slice(0, MAX_UNNAMED_FILES),
  };
}

function reportedSpecs(change: Change, redact: Redact): Report['specs'] {
  const { disabled, work, related } = change;
  const progress = new Map(
    work.flatMap((feature) => {
      const shared = reportedProgress(feature, change, redact);
      return feature.specs.map(({ document }) => [document.path, shared]);
    }),
  );
  // A spec that is ticked and archived at once is only among the work.
  const specs = new Set([...change.specs, ...work.flatMap((feature) => feature.specs)]);
  return [
    ...[...specs].map(({ document, references }) => ({
      path: document.path,
      doc_type: document.docType,
      checked: true,
      references: references.map((it) => ({
        text: it.text === it.path ? it.text : redact(it.text),
        line: it.line,
        path: it.path,
        intent: intentOfReference(it),
      })),
      progress: progress.get(document.path),
      related: (related.get(document.path) ?? []).map((it) => ({
        ...it,
        reason: redact(it.reason),
      })),
    })),
    ...disabled.map(({ path, docType }) => ({
      path,
      doc_type: docType,
      checked: false,
      references: [],
      related: [],
    })),
  ];
}

function isClean({ workingTree }: Position): boolean {
  return !workingTree?.uncommitted.length;
}

function gitPosition({ position, drift }: Change, redact: Redact): Report['git_position'] {
  const statuses = new Map(drift.map(({ path, change }) => [path, change.status]));
  return {
    current_branch: position.head.name,
    head_commit: position.head.commit,
    base_branch: position.base.name,
    base_commit: position.base.commit,
    merge_base_commit: position.mergeBase,
    commits_ahead: position.ahead,
    commits_behind: position.behind,
    last_sync_with_base: position.mergeBaseDate,
    main_recent_commits: position.recentCommits.map(({ hash, author, date, subject }) => ({
      hash,
      author: redact(author),
      date,
      subject: redact(subject),
    })),
    affected_files_changes: [...statuses].map(([path, status]) => ({ path, status })),
    working_tree_clean: isClean(position),
    detached_head: position.workingTree?.detached ?? false,
  };
}

function systemState({ baseline, position, now }: Change, redact: Redact): Report['system_state'] {
  const results = baseline.builds.map(({ result }) => result);
  const worst = results.find((result) => !succeeded(result)) ?? results[0];
  return {
    build_status: worst ? commandStatus(worst) : 'SKIP',
    build_exit_code: worst?.exitCode ?? null,
    build_duration_ms: results.reduce((sum, { durationMs }) => sum + durationMs, 0),
    build_output_excerpt: redact(worst?.excerpt ?? ''),
    schema_contents: baseline.schemas.map(({ path, sha256, text, truncated }) => ({
      path,
      sha256,
      content: redact(text),
      truncated,
    })),
    directory_trees: baseline.trees.map((tree) => ({ ...tree, tree: redact(tree.tree) })),
    working_tree_clean: isClean(position),
    collection_timestamp: now.toISOString(),
  };
}
