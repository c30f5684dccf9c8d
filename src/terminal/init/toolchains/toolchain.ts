import type { ProjectFiles } from '../project.js';

export type Step = { uses: string; with?: Record<string, string | boolean> } | { run: string };

export interface DetectedBuild {
  /** What the workflow runs before the Action. None of it may need a checkout. */
  steps: Step[];
  setup?: string[];
  command: string[];
  /** Why it may fail on a clean checkout. A failing build would block every spec. */
  doubt?: string;
}

/** Null if the project is not of its kind, or has nothing to build. */
export type Toolchain = (
  project: ProjectFiles,
) => DetectedBuild | null | Promise<DetectedBuild | null>;
