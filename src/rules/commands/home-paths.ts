import * as z from 'zod/mini';
import { flatMapAsync } from '../../core/group.js';
import { parseJson } from '../../core/json.js';
import { isProposed } from '../../facts/code/open-code.js';
import { pathInCheckout } from '../../facts/commands/checkout.js';
import type { Context } from '../../facts/context.js';
import type { Command } from '../../spec/spec.js';
import { isMeant } from '../../spec/steps.js';
import { REMOTE_PROGRAMS } from '../../vocabulary/commands.js';
import { eachSpec } from '../rule.js';

/** Hidden folders hold a person's tools, and not the project. */
const HOME = /^(?:\/home|\/Users|[A-Z]:[/\\]Users)[/\\][\w.-]+(?=[/\\]\w)/;

const on = z.object({ use_worktrees: z.literal(true) });
const worktreesSchema = z.union([on, z.object({ workflow: on })]);

async function runsInWorktree(spec: string, { merged }: Context): Promise<boolean> {
  const folder = /^.*?\.planning\//.exec(spec)?.[0];
  const config = folder && (await merged.text(`${folder}config.json`));
  return parseJson(config ?? '', worktreesSchema) !== undefined;
}

/** Where a command goes, and what it names of the author's clone. */
function homePathsOf(at: Command, { ask }: Context): Promise<{ at: Command; path: string }[]> {
  const [program = ''] = at.words;
  const paths = REMOTE_PROGRAMS.has(program) ? [] : at.words.filter((it) => HOME.test(it));
  return flatMapAsync(paths, async (path) =>
    program === 'cd' || (await ask(pathInCheckout)(path)) !== null ? [{ at, path }] : [],
  );
}

/** Many plans are run by their author in that very folder. A worktree is sure to be another. */
export const homePaths = eachSpec(async (spec, context) => {
  const { commands, path: specPath } = spec.document;
  const found = await flatMapAsync(commands.filter(isMeant), (it) => homePathsOf(it, context));
  if (found.length === 0 || !isProposed(spec, context)) return [];
  const isInWorktree = await runsInWorktree(specPath, context);
  return found.map(({ at, path }) => ({
    at,
    subject: HOME.exec(path)?.[0] ?? path,
    title: "A command names one person's home folder",
    message: isInWorktree
      ? `The plan runs in a worktree, but a command uses \`${path}\`, which has none of that worktree's changes.`
      : `A command uses \`${path}\`, which only one machine has.`,
    remedy: "Write the path from the repository's root.",
    fingerprint: 'home',
    isUnproven: !isInWorktree,
  }));
});
