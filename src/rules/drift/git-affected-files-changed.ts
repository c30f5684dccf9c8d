import type { Evidence } from '../../core/concern.js';
import { isSource } from '../../core/file-kinds.js';
import { shortHash } from '../../core/wording.js';
import type { CheckedSpec } from '../../engine/change.js';
import type { Context } from '../../engine/context.js';
import { eachSpec, type Finding, type Rule } from '../../engine/rule.js';
import { commitEvidence, whatHappened } from '../evidence.js';
import { type Drift, driftOf } from './drift.js';

function code(names: string[]): string {
  return names.map((name) => `\`${name}\``).join(', ');
}

function exists({ change }: Drift): boolean {
  return change.status === 'M' || change.status === 'A';
}

/** Why this drift cannot have undermined the spec, if there is such a reason. */
function mitigation(drift: Drift, spec: CheckedSpec, { settings }: Context): string | undefined {
  const { references, symbols } = drift;
  if (references.length === 0) return 'It is a schema file, though the spec does not name it.';
  const isHistory = references.every(({ mood }) => mood === 'done');
  const onlyTicks = spec.edit === 'ticked' && 'This branch only ticks its boxes.';
  if (!exists(drift)) {
    const wasThePlan = onlyTicks || references.some(({ intent }) => intent === 'delete');
    return isHistory && wasThePlan ? 'Only ticked tasks name it.' : undefined;
  }
  if (onlyTicks) return onlyTicks;
  if (settings.drift_precision === 'file') return undefined;
  if (!isSource(drift.path)) return 'It is prose, a manifest or a lock file.';
  if (isHistory) return 'Only ticked tasks name it.';
  const sparesSymbols = symbols.kind === 'compared' && symbols.changed.length === 0;
  return sparesSymbols && !drift.isSchemaFile
    ? `What the spec names in it is unchanged: ${code(symbols.named)}.`
    : undefined;
}

function remedy(drift: Drift, { anchor }: CheckedSpec, base: string): string {
  const advice = {
    A: 'check that the spec allows for this file',
    M: 'check the spec against the change',
    D: `take \`${drift.path}\` out of the spec`,
    R: `write \`${drift.change.path}\` in the spec`,
  }[drift.references.length > 0 ? drift.change.status : 'M'];
  return {
    edit: `Merge ${base} into the branch, then ${advice} and commit the edit.`,
    observation: `Reproduce the fault on the present ${base}, ${advice}, and update \`observed_commit\`.`,
    flag: `Read what ${base} did, ${advice}, and run a full check again.`,
  }[anchor.from];
}

function evidence({ commits, diff, change }: Drift, base: string): Evidence[] {
  const source = change.status === 'R' ? `${change.oldPath} → ${change.path}` : change.path;
  const summary = `${change.status} ${source}`;
  return [
    commits.length > 0
      ? commitEvidence(base, commits)
      : { type: 'GIT_LOG', source: base, excerpt: summary },
    ...(diff ? [{ type: 'FILE_CONTENT', source, excerpt: diff } as const] : []),
  ];
}

function report(drift: Drift, spec: CheckedSpec, context: Context): Finding {
  const { path, references, symbols, commits } = drift;
  const base = context.position.base.name;
  const reason = mitigation(drift, spec, context);
  if (symbols.kind === 'unreadable') {
    context.skip({
      spec: drift.spec,
      path,
      line: references[0]?.line,
      subject: `symbols of ${path}`,
      title: `The symbols of \`${path}\` were not compared`,
      message: `The spec names symbols in this file, but ${symbols.reason}.`,
      remedy: 'Read the change yourself: the whole file counts as changed.',
    });
  }
  const newName = drift.change.status === 'R' ? drift.change.path : null;
  const changed = symbols.kind === 'compared' ? symbols.changed : [];
  const when = commits[0] ? `later, in ${shortHash(commits[0].hash)}` : 'later';
  return {
    spec: drift.spec,
    line: (references.find(({ mood }) => mood !== 'done') ?? references[0])?.line,
    subject: path,
    path,
    title: `\`${path}\` was ${whatHappened(drift.change)} on ${base}`,
    message: [
      `The spec was written against ${shortHash(spec.anchor.commit)}, and the file was ${whatHappened(drift.change)} ${when}.`,
      ...(changed.length > 0 ? [`The change touches ${code(changed)}, which the spec names.`] : []),
      ...(reason ? [reason] : []),
    ].join(' '),
    remedy: remedy(drift, spec, base),
    evidence: evidence(drift, base),
    fingerprint: `${newName ?? ''} ${drift.content}`,
    atMost: reason ? 'WARN' : undefined,
    suggestion: newName,
    drift: { fileExists: exists(drift) },
  };
}

export const gitAffectedFilesChanged: Rule = {
  name: 'GIT_AFFECTED_FILES_CHANGED',
  category: 'GIT',
  severity: 'BLOCKER',
  docs: {
    summary: 'Base changed, renamed, deleted or added a file that the spec names.',
    description:
      "Drift counts from the spec's anchor: `--since`, else a debug spec's `observed_commit`, else the base commit that the branch had when the spec was last edited. So merging base clears nothing until the spec is edited after it.\n\n" +
      'It only warns when the file still exists and is prose, a manifest or a lock file; when only ticked lines name it; when the branch only ticks boxes; or when none of the symbols that the spec names in it changed, and it is no schema file. A schema file that the spec does not name only warns, whatever happened to it. With `drift_precision: file`, any change to a named file blocks a spec that the branch writes. Line ends, trailing space, folders and content that the branch wrote identically are no drift. Behind a symbolic link, both the link and its target count.',
    wrong: 'Extend `login()` in `src/auth.ts`.   (main has since rewritten login)',
    right: 'Extend `signIn()` in `src/auth.ts`.  (edited after merging main)',
  },
  check: eachSpec(async (spec, context) =>
    (await context.ask(driftOf))
      .filter((drift) => drift.spec === spec.document.path)
      .map((drift) => report(drift, spec, context)),
  ),
};
