import { posix } from 'node:path';
import type { CodeFiles } from '../../code/files.js';
import { packageAt } from '../../code/languages/javascript/manifests.js';
import { brokenManifests, cratesOf, TARGET_FOLDERS } from '../../code/languages/rust/cargo.js';
import { unreadManifest } from '../../code/skip.js';
import { flatMapAsync } from '../../core/group.js';
import { endsIn, fileNameOf } from '../../core/paths.js';
import { nearSpelling } from '../../core/spelling.js';
import { indexPaths } from '../../repo/path-index.js';
import { likeliestPath } from '../../repo/suggestions.js';
import { type Need, needsOf } from '../../spec/commands/needs.js';
import type { Command } from '../../spec/spec.js';
import { codeOf } from '../code/repository-code.js';
import { openCommands } from '../commands/to-be-run.js';
import type { Context } from '../context.js';
import { perSpec } from '../per-spec.js';
import type { CheckedSpec } from '../specs/checked.js';
import { type Absent, type Claim, type ClaimKind, type LookedUp, unknown } from './claim.js';
import { MODULE } from './module.js';
import { PATH, type PathClaim } from './path.js';
import { claimsOf, resolve } from './resolve.js';

/** What a command cannot run without. */
export interface NeedClaim extends Claim {
  at: Command;
  need: Need;
}

export interface NeedLack {
  noun: string;
  name: string;
  /** Where it was looked for, if not in the whole repository. */
  owner?: string;
  /** A plan that writes one of these files may add it. */
  sources: string[];
}

function ifAllParse(
  absent: Absent<NeedLack>,
  broken: string[],
  { skip }: CodeFiles,
): LookedUp<NeedLack> {
  for (const path of broken) skip(...unreadManifest(path));
  return broken.length > 0 ? unknown('a manifest does not parse') : absent;
}

async function lookUpWorkspace(name: string, files: CodeFiles): Promise<LookedUp<NeedLack>> {
  const paths = files.named('package.json');
  if (paths.length === 0) return unknown('the repository has no `package.json`');
  const packages = await Promise.all(paths.map((path) => files.derived(packageAt, path)));
  const names = packages.flatMap((it) => it?.name ?? []);
  // pnpm lets the scope be left out, and npm takes a folder.
  const folder = posix.join(name, '.');
  if (folder === '.' || files.index.hasFolder(folder) || names.some((it) => endsIn(it, name)))
    return { is: 'found' };
  const lack = { noun: 'workspace', name, sources: [`${folder}/`] };
  const near =
    likeliestPath(name, indexPaths(new Set(names))) ?? nearSpelling(name, names.map(fileNameOf));
  return ifAllParse(
    { is: 'absent', lack, near },
    paths.filter((_, index) => !packages[index]),
    files,
  );
}

async function lookUpCargo(
  { crate, target }: Extract<Need, { kind: 'Cargo' }>,
  files: CodeFiles,
): Promise<LookedUp<NeedLack>> {
  const all = await files.derived(cratesOf);
  const selected = all.filter(({ name }) => crate === undefined || name === crate);
  const broken =
    crate !== undefined && selected.length > 0 ? [] : await files.derived(brokenManifests);
  const absent = (lack: NeedLack, near: string | null): LookedUp<NeedLack> =>
    all.length + broken.length === 0
      ? unknown('the repository has no `Cargo.toml`')
      : ifAllParse({ is: 'absent', lack, near }, broken, files);
  if (crate !== undefined && selected.length === 0) {
    const inFolder = all.find(({ manifest }) => endsIn(manifest, `${crate}/Cargo.toml`))?.name;
    const near =
      inFolder ??
      nearSpelling(
        crate,
        all.map(({ name }) => name),
      );
    return absent({ noun: 'Cargo package', name: crate, sources: [] }, near);
  }
  if (!target) return { is: 'found' };
  const { kind, name } = target;
  const names = selected.flatMap((it) => it.targets(kind, files));
  if (kind === 'lib' ? names.length > 0 : names.includes(name)) return { is: 'found' };
  if (kind === 'lib') {
    const sources = selected.map(({ library }) => library);
    return absent({ noun: 'library', name: '--lib', owner: selected[0]?.name, sources }, '--bins');
  }
  const sources = [
    ...[`${name}.rs`, `${TARGET_FOLDERS[kind]}${name}/main.rs`],
    ...(kind === 'bin' ? ['Cargo.toml', 'main.rs'] : []),
  ];
  return absent({ noun: `${kind} target`, name, owner: crate, sources }, nearSpelling(name, names));
}

/** A workspace, or a package or target of Cargo. */
const PROJECT_PART: ClaimKind<NeedClaim, NeedLack> = {
  noun: 'part of the project',
  lookUp({ need }, { context }) {
    const { files } = context.ask(codeOf);
    return need.kind === 'Cargo' ? lookUpCargo(need, files) : lookUpWorkspace(need.name, files);
  },
  plannedBy: ({ need }, { sources }, { effects }) =>
    sources.map((path) => effects.writes(path)).find(Boolean) ??
    effects.newManifests(need.kind === 'Cargo' ? 'Cargo.toml' : 'package.json')[0]?.by,
};

/** After a `cd` to nowhere, that is the fault, and what follows it may be right. */
function needsToCheck(context: Context): (spec: CheckedSpec) => Promise<NeedClaim[]> {
  return perSpec(async (spec) =>
    flatMapAsync(await context.ask(openCommands)(spec), async (at) => {
      const needs = needsOf(at);
      const entered =
        needs.length === 0 ? [] : at.folders.slice(0, at.words[0] === 'cd' ? -1 : undefined);
      const folders = await Promise.all(
        entered.map((name) => resolve(PATH, { at, name, kind: 'folder' }, spec, context)),
      );
      if (folders.some(({ resolution }) => resolution.is === 'absent')) return [];
      return needs.map((need) => ({
        at,
        need,
        name: need.kind === 'Cargo' ? at.words.join(' ') : need.name,
      }));
    }),
  );
}

async function needsOfKind(
  spec: CheckedSpec,
  { ask }: Context,
  ...kinds: Need['kind'][]
): Promise<NeedClaim[]> {
  return (await ask(needsToCheck)(spec)).filter(({ need }) => kinds.includes(need.kind));
}

export const neededParts = claimsOf(PROJECT_PART, (spec, context) =>
  needsOfKind(spec, context, 'Cargo', 'workspace'),
);

export const neededModules = claimsOf(MODULE, (spec, context) =>
  needsOfKind(spec, context, 'Maven module', 'Gradle project'),
);

export const neededPaths = claimsOf<NeedClaim & PathClaim, string>(PATH, async (spec, context) =>
  (await needsOfKind(spec, context, 'file', 'folder', 'Go package')).map((claim) => ({
    ...claim,
    isArgument: true,
    kind: claim.need.kind === 'file' ? 'file' : 'folder',
    // `git add` stages a deletion too, and what must not be found is gone with its file.
    mayBeDeleted: claim.at.words[0] === 'git' || claim.at.must === 'fail',
  })),
);
