import type { Severity } from '../core/concern.js';

/** Least strict first. */
export const DOC_TYPES = ['prd', 'tech', 'debug'] as const;
export type DocType = (typeof DOC_TYPES)[number];

export interface DocTypeRule {
  enabled: boolean;
  require_git: boolean;
  require_build: boolean;
  require_schema: boolean;
  require_trees: boolean;
  require_validation: boolean;
}

export interface ValidationCommand {
  name: string;
  command: string[];
  timeout_seconds: number;
  description?: string;
  environment?: string;
  error_patterns: string[];
}

/** A folder with its own commands. The top-level keys are the project of the whole repository. */
export interface Project {
  setup_command?: string[];
  build_command?: string[];
  build_timeout_seconds: number;
  /** Relative to the project's root. */
  schema_files: string[];
  validation_commands: ValidationCommand[];
}

export interface ModelSettings {
  provider: 'anthropic' | 'openai';
  name: string;
  base_url?: string;
  max_tokens: number;
  timeout_seconds: number;
  instructions?: string;
}

/** The settings with their defaults filled in, under the names that users write. */
export interface Settings extends Project {
  enabled: boolean;
  mode: 'enforce' | 'advisory';
  base_branch?: string;
  specs?: string[];
  doc_types: Partial<Record<DocType, string[]>>;
  doc_type_rules: Record<DocType, DocTypeRule>;
  setup_timeout_seconds: number;
  lfs: boolean;
  projects: (Project & { root: string })[];
  repro_prefixes: string[][];
  critical_paths: string[];
  include_untracked: boolean;
  file_max_bytes: number;
  tree_max_depth: number;
  tree_max_entries: number;
  context_max_chars: number;
  staleness_threshold_days: number;
  redaction_patterns: string[];
  ignore_paths: string[];
  inline_ignores: boolean;
  severity: Partial<Record<string, Severity | 'OFF'>>;
  drift_precision: 'symbol' | 'file';
  max_matches: number;
  override_permission: 'write' | 'maintain' | 'admin';
  allow_self_override: boolean;
  labels: boolean;
  trusted_bots: string[];
  model?: ModelSettings;
  context_files: string[];
  max_rounds: number;
}
