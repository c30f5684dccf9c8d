import { isSource } from '../../core/file-kinds.js';
import type { CheckedSpec } from '../../engine/change.js';
import type { Context } from '../../engine/context.js';
import { eachSpec, type Rule } from '../../engine/rule.js';
import type { Sources } from '../../engine/sources.js';
import { ignoredAmong } from '../../repo/ignored.js';
import type { Reference } from '../../repo/reference.js';
import { writesInto } from '../../spec/steps.js';
import { changedSince } from './landing.js';

/** A file of a task that the branch ticks. */
interface TickedFile {
  reference: Reference;
  path: string;
  /** By the branch, or on base since the spec landed. */
  touched: boolean;
}

/** "Write the summary to `out/report.md`" more often tells what the product does than what to edit. */
function promisesWork(reference: Reference): boolean {
  const { confidence, text, absence } = reference;
  if (confidence === 'certain') return true;
  const isOwnSource = text.includes('/') && isSource(text) && absence?.isLocal !== false;
  return writesInto(reference) && isOwnSource;
}

async function tickedFiles(sources: Sources, spec: CheckedSpec): Promise<TickedFile[]> {
  const { repository, position, merged } = sources;
  const named = spec.references.filter(({ task }) => spec.tickedLines.has(task?.line ?? 0));
  const promised = named.flatMap((reference) =>
    reference.meant !== null && promisesWork(reference) ? { reference, path: reference.meant } : [],
  );
  if (promised.length === 0 || !spec.before) return [];
  const ignored = await ignoredAmong(
    merged,
    promised.map(({ path }) => path),
  );
  const query = { to: position.base.commit, paths: [spec.before.path], mainline: true };
  const landing = (await repository.history(query)).at(-1);
  const touched = new Set([
    ...position.branchChanges.flatMap(({ path, oldPath }) => [path, oldPath]),
    ...(landing ? await changedSince(sources, landing) : []),
  ]);
  const worked = new Set(
    named.filter(({ meant }) => touched.has(meant ?? '')).map(({ task }) => task),
  );
  // Where the wording leaves doubt, work in any file of the task will do, or a file that came with the spec.
  const cameWithSpec = new Set(
    landing?.parents.length ? landing.changes.map(({ path }) => path) : [],
  );
  const isExempt = (reference: Reference, path: string): boolean =>
    writesInto(reference) && (worked.has(reference.task) || cameWithSpec.has(path));
  return promised
    .filter(({ reference, path }) => !ignored.has(path) && !isExempt(reference, path))
    .map((file) => ({ ...file, touched: touched.has(file.path) }));
}

function shortfall({ reference, path, touched }: TickedFile, { merged }: Context): string | null {
  const exists = merged.entries.has(path);
  if (reference.intent === 'delete') return exists ? 'still exists' : null;
  // A file that is gone, but was there, may have been moved or merged by a later task.
  if (!exists) return touched && reference.intent === 'modify' ? null : 'does not exist';
  return touched || reference.intent === 'create' ? null : 'is untouched';
}

export const taskNotDone: Rule = {
  name: 'TASK_NOT_DONE',
  category: 'CONTEXT',
  severity: 'WARN',
  docs: {
    summary: 'The pull request ticks a task whose file shows no work.',
    description:
      'The file is absent (for a deletion, present), or neither the branch nor base has touched it since the spec was merged. Where the wording leaves doubt, work in any file of the task will do.',
    wrong: '- [x] Create `src/limit.ts`   (there is no such file)',
    right: '- [ ] Create `src/limit.ts`',
  },
  check: eachSpec(async (spec, context) =>
    (await tickedFiles(context, spec)).flatMap((file) => {
      const state = shortfall(file, context);
      if (state === null) return [];
      const { path, reference } = file;
      return {
        path,
        line: reference.line,
        subject: path,
        title: `The task is ticked, but \`${path}\` ${state}`,
        message: `The task says to ${reference.intent} it. Neither this branch nor ${context.position.base.name} has done so.`,
        remedy: 'Push the work, untick the task, or name the file that really changed.',
        fingerprint: state,
      };
    }),
  ),
};
