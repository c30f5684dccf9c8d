export type WorkflowStep =
  { uses: string; with?: Record<string, string | boolean> } | { run: string };

export interface DetectedBuild {
  /** What the workflow runs before the Action. None of it may need a checkout. */
  steps: WorkflowStep[];
  /** Where its package manager keeps what it downloads. */
  downloads?: string[];
  setup?: string[];
  command: string[];
  /** Why it may fail on a clean checkout. A failing build would block every spec. */
  doubt?: string;
}
