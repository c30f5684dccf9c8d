import { flatMapAsync } from '../../core/group.js';
import { textOf } from '../../core/ports/repository.js';
import type { Context } from '../../facts/context.js';
import { archiveOf, changeOf, mainSpecOf } from '../../spec/openspec/paths.js';
import { readDelta, readRequirements } from '../../spec/openspec/requirements.js';
import { allOf } from '../absent.js';
import type { Finding, Rule } from '../rule.js';
import { type ArchiveFault, refusalsOf } from './archive.js';
import { atDelta, type Delta, deltasOf } from './deltas.js';
import { malformedMainSpec, misplacedDeltas, strayFindings } from './strays.js';

function wording({ kind, names }: ArchiveFault, mainSpec: string): [fault: string, remedy: string] {
  const list = names.map((name) => `\`${name}\``).join(', ');
  switch (kind) {
    case 'repeated':
      return ['the delta has another entry for it', 'Keep one entry for each requirement.'];
    case 'no-scenario':
      return ['it has no scenario', 'Add a `#### Scenario:` with its steps under it.'];
    case 'old-name':
      return ['the delta renames it first', `Modify it under its new name, ${list}.`];
    case 'absent':
      return [
        `there is no requirement of exactly that name in \`${mainSpec}\``,
        `${list ? `Write ${list} if you mean that` : 'Correct the name'}, or list a new requirement under \`ADDED\`.`,
      ];
    case 'exists':
      return [
        `\`${mainSpec}\` already has ${list}`,
        'List it under `MODIFIED`, or choose another name.',
      ];
    case 'drops':
      return [
        `it leaves out scenarios that \`${mainSpec}\` has: ${list}`,
        'Copy them into the delta under the same names, since `MODIFIED` replaces the whole requirement.',
      ];
  }
}

function findingOf(refusal: ArchiveFault, delta: Delta, context: Context): Finding {
  const { kind, names, operation } = refusal;
  const [fault, remedy] = wording(refusal, delta.mainSpec);
  const suggestion = kind === 'absent' || kind === 'old-name' ? names[0] : null;
  return {
    ...atDelta(delta, operation.line, context),
    subject: operation.name,
    title: `OpenSpec could not archive \`${operation.name}\``,
    message: `The delta lists \`${operation.name}\` as ${operation.section}, but ${fault}.`,
    remedy,
    suggestion,
    fingerprint: `${delta.path} ${kind}`,
    group: suggestion ? undefined : `${changeOf(delta.path) ?? ''} ${operation.section} ${kind}`,
    isUnproven: refusal.isReplacement,
  };
}

function emptyDelta(delta: Delta, context: Context): Finding {
  return {
    ...atDelta(delta, 1, context),
    subject: delta.path,
    title: `OpenSpec could not archive \`${delta.path}\``,
    message: 'OpenSpec finds no requirement in it that is added, modified, removed or renamed.',
    remedy: 'Put each `### Requirement: Name` under a heading such as `## ADDED Requirements`.',
    group: changeOf(delta.path) ?? undefined,
  };
}

/** Archived changes are named by date, so the last ones show what the team does now. */
const RECENT_DELTAS = 20;
const NOTE = { atMost: 'INFO' } as const;

/** OpenSpec refuses a delta without entries, so one in the archive was put there by hand. */
async function archivesByHand({ path }: Delta, { merged }: Context): Promise<boolean> {
  const deltas = merged.entries
    .startingWith(archiveOf(path))
    .filter((it) => it.endsWith('/spec.md'));
  const recent = await merged.read(deltas.sort().slice(-RECENT_DELTAS));
  return [...recent.values()].some((it) => readDelta(textOf(it) ?? '').length === 0);
}

/** The names that other open changes give to requirements. Those may be archived first. */
async function pendingNames({ path, mainSpec }: Delta, { merged }: Context): Promise<string[]> {
  const others = merged.index
    .endingIn('spec.md')
    .filter((it) => it !== path && mainSpecOf(it) === mainSpec);
  return flatMapAsync(others, async (other) =>
    readDelta((await merged.text(other)) ?? '').flatMap((it) => {
      if (it.section === 'RENAMED') return it.newName;
      return it.section === 'ADDED' ? it.name : [];
    }),
  );
}

async function findingsIn(delta: Delta, context: Context): Promise<Finding[]> {
  const [own = '', main = ''] = await Promise.all([
    context.merged.text(delta.path),
    context.merged.text(delta.mainSpec),
  ]);
  const mainSpec = readRequirements(main);
  const isEmpty = delta.operations.length === 0;
  const written = isEmpty ? [...readRequirements(own).values()] : delta.operations;
  const isApplied =
    written.length > 0 &&
    written.every((it) => 'text' in it && mainSpec.get(it.name)?.text === it.text);
  const harm = isApplied || (isEmpty && (await archivesByHand(delta, context))) ? NOTE : {};
  if (isEmpty) return [{ ...emptyDelta(delta, context), ...harm }];
  const malformed = malformedMainSpec(delta, main, context);
  const pending = await pendingNames(delta, context);
  // In a malformed main spec, a requirement may well be there, unread.
  const refusals = refusalsOf(delta.operations, mainSpec).filter(
    ({ kind, operation }) =>
      kind !== 'absent' || (malformed.length === 0 && !pending.includes(operation.name)),
  );
  const refused = refusals.map((refusal) => findingOf(refusal, delta, context));
  return [...refused, ...strayFindings(delta, own, context), ...malformed].map((finding) => ({
    ...finding,
    ...harm,
  }));
}

export const deltaNotArchivable: Rule = {
  name: 'DELTA_NOT_ARCHIVABLE',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: '`openspec archive` would refuse a delta of the change.',
    description:
      'Applies each `specs/*/spec.md` of an OpenSpec change to its main spec, as OpenSpec 1.13 ' +
      'does. It refuses a name under `MODIFIED` or `RENAMED` that the main spec lacks, one under ' +
      '`ADDED` that it has with another text, a modification that drops a scenario, a requirement ' +
      'with no scenario or with two entries, half a rename, a delta with no entries or in a file ' +
      'that OpenSpec does not read, and a main spec that is malformed. A requirement under no ' +
      'delta heading would be lost. The requirements of a change that have the same ' +
      'fault are one concern, and so are its deltas with no entries. It is a note if the main spec already has the delta, or if the ' +
      'archive shows that the team applies deltas without entries, or to that malformed spec, by hand. ' +
      'So are one or two scenarios that others take the place of. A requirement that another open change adds raises nothing.',
    wrong: '## MODIFIED Requirements\n### Requirement: Idle session ends',
    right: '## MODIFIED Requirements\n### Requirement: Idle sessions end',
  },
  check: allOf(
    async (context) =>
      flatMapAsync(await context.ask(deltasOf), (delta) => findingsIn(delta, context)),
    misplacedDeltas,
  ),
};
