import * as z from 'zod/mini';
import { alignmentIssueSchema } from '../alignment/verdict.js';
import { DOC_TYPES } from '../config/settings.js';
import { reportedConcernSchema } from '../core/concern.js';
import { STAGES } from '../facts/request.js';
import { SHORTFALLS } from '../facts/work/work.js';
import { modelUsageSchema } from '../model/usage.js';
import { INTENTS } from '../spec/spec.js';

const gitPositionSchema = z.object({
  current_branch: z.string(),
  head_commit: z.string(),
  base_branch: z.string(),
  base_commit: z.string(),
  merge_base_commit: z.string(),
  commits_ahead: z.int(),
  commits_behind: z.int(),
  last_sync_with_base: z.string(),
  main_recent_commits: z.array(
    z.object({ hash: z.string(), author: z.string(), date: z.string(), subject: z.string() }),
  ),
  affected_files_changes: z.array(
    z.object({ path: z.string(), status: z.enum(['A', 'M', 'D', 'R']) }),
  ),
  working_tree_clean: z.boolean(),
  detached_head: z.boolean(),
});

const systemStateSchema = z.object({
  build_status: z.enum(['PASS', 'FAIL', 'TIMEOUT', 'SKIP']),
  build_exit_code: z.nullable(z.int()),
  build_duration_ms: z.int(),
  build_output_excerpt: z.string(),
  schema_contents: z.array(
    z.object({ path: z.string(), sha256: z.string(), content: z.string(), truncated: z.boolean() }),
  ),
  directory_trees: z.array(
    z.object({ path: z.string(), tree: z.string(), truncated: z.boolean() }),
  ),
  working_tree_clean: z.boolean(),
  collection_timestamp: z.string(),
});

const progressSchema = z.object({
  /** The feature's task list, or else one of its documents. */
  feature: z.string(),
  planned: z.int(),
  done: z.int(),
  not_done: z.array(
    z.object({
      path: z.string(),
      state: z.enum(SHORTFALLS),
      ticked: z.boolean(),
      location: z.object({ path: z.string(), line: z.int() }),
    }),
  ),
  unnamed_count: z.int(),
  unnamed: z.array(z.string()),
});

const reportedSpecSchema = z.object({
  path: z.string(),
  doc_type: z.enum(DOC_TYPES),
  checked: z.boolean(),
  references: z.array(
    z.object({
      text: z.string(),
      line: z.int(),
      path: z.nullable(z.string()),
      intent: z.enum(INTENTS),
    }),
  ),
  progress: z.optional(progressSchema),
  /** Files that it may have forgotten, best first. */
  related: z._default(z.array(z.object({ path: z.string(), reason: z.string() })), []),
});

/** Scripts rely on every field: add to it, and never rename or remove. */
export const reportSchema = z.object({
  schema_version: z.literal(1),
  status: z.enum(['COMPLETE', 'NEEDS_ALIGNMENT', 'ABORTED', 'CONFIG_ERROR', 'INFRA_ERROR']),
  error: z.nullable(z.string()),
  enabled: z.boolean(),
  stage: z.enum(STAGES),
  doc_type: z.enum(DOC_TYPES),
  specs: z.array(reportedSpecSchema),
  missing_specs: z.optional(z.array(z.string())),
  concerns: z.array(reportedConcernSchema),
  alignment_issues: z.array(alignmentIssueSchema),
  alignment_override: z.boolean(),
  git_position: z.nullable(gitPositionSchema),
  system_state: z.nullable(systemStateSchema),
  context_summary: z.object({ context_chars: z.int(), truncated_sections: z.array(z.string()) }),
  model_usage: z.nullable(modelUsageSchema),
  timings_ms: z.object({ git: z.int(), build: z.int(), files: z.int(), total: z.int() }),
});

export type Report = z.infer<typeof reportSchema>;
export type ReportedProgress = z.infer<typeof progressSchema>;
export type Status = Report['status'];
