import { resolve } from 'node:path';
import type { Inspection } from '../../src/engine/inspection.js';
import { createRedactor } from '../../src/core/redaction.js';
import { defaultSettings } from '../../src/engine/settings.js';
import { inspect } from '../../src/engine/session.js';
import { openRepository } from '../../src/integrations/git/repository.js';
import { createGit, type Git } from '../../src/integrations/git/run.js';
import { loadGrammars } from '../../src/integrations/grammars.js';

export const grammars = loadGrammars(resolve(process.env.BUNDLE_DIR ?? 'dist', 'grammars'));

/** A commit, taken as a pull request into its parent. */
export interface PullRequest {
  parent: string;
  commit: string;
  /** The one spec to check, as `tech`. Without it, those that the commit changes. */
  spec?: string;
}

export function gitIn(directory: string): Git {
  return createGit({ directory, env: process.env });
}

export async function inspectCommit(
  git: Git,
  { parent, commit, spec }: PullRequest,
): Promise<Inspection> {
  const repository = openRepository(git);
  const [head] = await repository.log({ to: commit, limit: 1 });
  return inspect({
    settings: defaultSettings(),
    repository,
    base: { name: 'base', commit: parent },
    head: { name: 'head', commit },
    grammars,
    redact: createRedactor({ secrets: [], patterns: [] }),
    now: new Date(head?.date ?? Date.now()),
    ...(spec === undefined ? {} : { specs: [spec], docType: 'tech' }),
  });
}

export function share(part: number, whole: number): string {
  return `${part} of ${whole} (${whole === 0 ? '-' : ((100 * part) / whole).toFixed(1)}%)`;
}
