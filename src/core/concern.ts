import * as z from 'zod/mini';

/** Gravest first. */
export const SEVERITIES = ['BLOCKER', 'WARN', 'INFO'] as const;
export type Severity = (typeof SEVERITIES)[number];

const CATEGORIES = ['GIT', 'BUILD', 'SCHEMA', 'CONFIG', 'CONTEXT', 'DOC_TYPE'] as const;
export type Category = (typeof CATEGORIES)[number];

const evidenceSchema = z.object({
  type: z.enum(['COMMAND_OUTPUT', 'FILE_CONTENT', 'GIT_LOG']),
  source: z.string(),
  excerpt: z.string(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

const locationSchema = z.object({ path: z.string(), line: z.int().check(z.gte(1)) });
export type Location = z.infer<typeof locationSchema>;

/** Columns count UTF-16 code units from 1, and the end is the column after the text. */
const spanSchema = z.object({ line: z.int(), start_column: z.int(), end_column: z.int() });
export type Span = z.infer<typeof spanSchema>;

/** A repair that is certain, in the file of the concern's `location`. */
const fixSchema = z.object({
  ...spanSchema.shape,
  written: z.string(),
  replacement: z.string(),
  /** Other places in the file with the same fault. */
  repeats: z.array(spanSchema),
});
export type Fix = z.infer<typeof fixSchema>;

/** Title, message and remedy are plain text in which backticks mark code. Renderers escape them. */
export const reportedConcernSchema = z.object({
  id: z.string().check(z.regex(/^COMP-[0-9a-f]{8}$/)),
  rule: z.string(),
  severity: z.enum(SEVERITIES),
  category: z.enum(CATEGORIES),
  subject: z.string(),
  title: z.string(),
  message: z.string(),
  location: z.nullable(locationSchema),
  remedy: z.string(),
  suggestion: z.nullable(z.string()),
  fix: z.optional(fixSchema),
  evidence_refs: z.array(evidenceSchema),
  /** True of nearly every branch, so it is worth a word on the pull request only if it blocks. */
  routine: z.optional(z.boolean()),
  /** The addresses in the message that may be shown as links. All other text stays text. */
  links: z.optional(z.array(z.object({ label: z.string(), url: z.string() }))),
});
export type ReportedConcern = z.infer<typeof reportedConcernSchema>;

export interface Concern extends ReportedConcern {
  /** The whole hash behind the id. Decisions bind to it. */
  hash: string;
  /** More hashes for the same concern. A decision holds for a concern that shares any of them. */
  aliases: string[];
  /** For a concern that stands for many others: those. */
  parts?: Concern[];
  /** The spec that it is about, if any. */
  spec: string | null;
  /** Set for drift, which an edit of the spec settles, and `ack` too while the file exists. */
  drift: {
    fileExists: boolean;
    /** The documents of the feature, which share this concern. */
    specs: string[];
    /** The expectations that fail. An `ack` holds until there is another; if null, until any change. */
    broken: string[] | null;
  } | null;
  /** For a failed command: the root of the project that it ran in. */
  project: string | null;
  /** Lowered to INFO by the marker in the spec. */
  ignoredInline: boolean;
  /** What is wrong, where other rules may find the same. */
  cause?: string;
}

export function concernId(hash: string): string {
  return `COMP-${hash.slice(0, 8)}`;
}

export function isBlocker(concern: Pick<Concern, 'severity'>): boolean {
  return concern.severity === 'BLOCKER';
}

/** It says that something was not checked. */
export function isGap({ rule }: Pick<Concern, 'rule'>): boolean {
  return rule === 'NOT_CHECKED';
}

export function isOfReview({ rule }: Pick<Concern, 'rule'>): boolean {
  return rule === 'MODEL_FINDING';
}
