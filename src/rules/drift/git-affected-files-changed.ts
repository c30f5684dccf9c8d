import { type Evidence, SEVERITIES } from '../../core/concern.js';
import { matchGlobs } from '../../core/globs.js';
import { groupBy } from '../../core/group.js';
import { counted, shortHash } from '../../core/wording.js';
import type { Context } from '../../facts/context.js';
import { type Drift, driftOf } from '../../facts/drift/drift.js';
import { exists, isTaken, lossesOf, removedFrom } from '../../facts/drift/losses.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { commitEvidence, whatHappened } from '../evidence.js';
import type { Finding, Rule } from '../rule.js';
import { listed } from '../wording.js';
import { type Harm, harmOf } from './grade.js';

interface Graded extends Harm {
  drift: Drift;
  spec: CheckedSpec;
}

function remedy({ drift, spec, atMost }: Graded, base: string): string {
  if (atMost !== 'BLOCKER' && exists(drift))
    return 'Read the change, and edit the spec if it matters.';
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
  }[spec.anchor.from];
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

/** The gravest thing that happened to what the spec names in the file. */
function consequence(drift: Drift): string | false {
  const labels = (...kinds: string[]): string[] =>
    drift.impact.names.filter(({ kind }) => kinds.includes(kind)).map(({ label }) => label);
  const [removed, resigned, edited] = [
    removedFrom(drift),
    labels('signature'),
    [...new Set([...labels('edited', 'nearby'), ...drift.impact.editedLines])],
  ];
  if (removed.length > 0) return `It no longer has ${listed(removed)}, which the spec names.`;
  if (resigned.length > 0) return `The spec names ${listed(resigned)}, whose signature changed.`;
  return edited.length > 0 && `The change touches ${listed(edited)}, which the spec names.`;
}

function message({ drift, spec, reason }: Graded): string {
  const [commit] = drift.commits;
  const when = commit ? `later, in ${shortHash(commit.hash)}` : 'later';
  return [
    exists(drift) && consequence(drift),
    reason && `${reason}, so this does not block.`,
    `The spec was written against ${shortHash(spec.anchor.commit)}, and the file was ${whatHappened(drift.change)} ${when}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** One finding for all of a feature's documents that name the file. It stands in the one most affected. */
function findingOf(lead: Graded, all: Graded[], { position, settings, skip }: Context): Finding {
  const { drift, spec, atMost } = lead;
  const { path, references, impact } = drift;
  const line = (
    references.find(({ mood }) => mood === 'planned') ??
    references.find(({ mood }) => mood !== 'done') ??
    references[0]
  )?.line;
  if (
    impact.unreadable !== undefined &&
    exists(drift) &&
    atMost === 'BLOCKER' &&
    settings.drift_precision === 'symbol'
  ) {
    skip({
      ...{ spec: drift.spec, path, line },
      subject: `symbols of ${path}`,
      title: `The symbols of \`${path}\` were not compared`,
      message: `The spec names symbols in this file, but ${impact.unreadable}.`,
      remedy: 'Read the change yourself: the whole file counts as changed.',
    });
  }
  const base = position.base.name;
  const newName = drift.change.status === 'R' ? drift.change.path : null;
  const specs = spec.feature.map((document) => document.path);
  const broken = [...new Set(all.flatMap((it) => lossesOf(it.drift)))];
  return {
    ...{ spec: drift.spec, line, path, atMost },
    subject: path,
    cause: path,
    title: `\`${path}\` was ${whatHappened(drift.change)} on ${base}`,
    message: message(lead),
    remedy: remedy(lead, base),
    evidence: evidence(drift, base),
    fingerprint: `${newName ?? ''} ${drift.content}`,
    aliases: specs.map((other) => ({ spec: other })),
    suggestion: newName,
    drift: {
      fileExists: exists(drift),
      specs,
      broken: settings.drift_precision === 'file' ? null : broken,
    },
  };
}

/** One note for all the drift of a feature that breaks nothing. */
function noteOn(files: Graded[], { position }: Context): Finding[] {
  const reasons = [...groupBy(files, ({ reason }) => reason ?? '')].map(
    ([reason, same]) => `${reason}: ${listed(same.map(({ drift }) => drift.path))}.`,
  );
  return files.slice(0, 1).map(({ drift }) => ({
    spec: drift.spec,
    subject: 'harmless drift',
    identity: { subject: 'carried out' },
    title: `${counted(files.length, 'file')} that the spec names changed harmlessly on ${position.base.name}`,
    message: reasons.join(' '),
    remedy: 'Nothing, unless the spec should describe those changes.',
    atMost: 'INFO',
  }));
}

function findingsIn(feature: Graded[], context: Context): Finding[] {
  const isIgnored = matchGlobs(context.settings.ignore_paths);
  const gravestFirst = feature
    .filter(({ drift }) => !isIgnored(drift.path))
    .sort((one, other) => SEVERITIES.indexOf(one.atMost) - SEVERITIES.indexOf(other.atMost));
  const findings: Finding[] = [];
  const noted: Graded[] = [];
  for (const all of groupBy(gravestFirst, ({ drift }) => drift.path).values()) {
    const [lead] = all;
    if (lead?.atMost === 'INFO') noted.push(lead);
    else if (lead) findings.push(findingOf(lead, all, context));
  }
  return [...findings, ...noteOn(noted, context)];
}

export const gitAffectedFilesChanged: Rule = {
  name: 'GIT_AFFECTED_FILES_CHANGED',
  category: 'GIT',
  severity: 'BLOCKER',
  standing: 'measures',
  docs: {
    summary: 'Base changed, renamed, deleted or added a file that the spec names.',
    description:
      "Drift counts from the spec's anchor: `--since`, else a debug spec's `observed_commit`, else the base commit that the branch had when a document of the feature was last edited. So merging base clears nothing until one is edited after it.\n\n" +
      'On proposed work it blocks when base changed a file that the spec orders changed or a symbol that it names, or took away something that it relies on. Where a named file or symbol is lost but no open work needs it, or base adds a file that the branch adds too, it warns. [Drift that breaks nothing](lifecycle.md#drift) is one note for the feature.\n\n' +
      'With `drift_precision: claim`, only a broken expectation blocks: the file, a named symbol or quoted code is gone, or a named signature changed. With `file`, any change to a named file blocks a spec that the branch writes.',
    wrong: 'Extend `login()` in `src/auth.ts`.   (main has since rewritten login)',
    right: 'Extend `signIn()` in `src/auth.ts`.  (edited after merging main)',
  },
  async check(context) {
    const bySpec = groupBy(await context.ask(driftOf), ({ spec }) => spec);
    const graded = context.specs.flatMap((spec) => {
      const taken = spec.feature.flatMap(({ path }) => bySpec.get(path) ?? []).filter(isTaken);
      return (bySpec.get(spec.document.path) ?? []).map((drift) => ({
        drift,
        spec,
        ...harmOf(drift, spec, taken, context),
      }));
    });
    const features = groupBy(graded, ({ spec }) => spec.feature.map(({ path }) => path).join('\n'));
    return [...features.values()].flatMap((feature) => findingsIn(feature, context));
  },
};
