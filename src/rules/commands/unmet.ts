import { posix } from 'node:path';
import { packageAt } from '../../code/languages/javascript/manifests.js';
import { brokenManifests } from '../../code/languages/rust/modules.js';
import {
  type CargoPackage,
  cargoPackages,
  TARGET_FOLDERS,
} from '../../code/languages/rust/targets.js';
import { unreadManifest } from '../../code/skip.js';
import { endsIn, fileNameOf, folderOf, foldersAbove, lineageOf } from '../../core/paths.js';
import { escapePattern } from '../../core/pattern.js';
import { nearSpelling } from '../../core/spelling.js';
import { codeOf } from '../../facts/code/repository-code.js';
import { addsManifest } from '../../facts/commands/to-be-run.js';
import type { Context } from '../../facts/context.js';
import { ignoredAmong } from '../../repo/ignored.js';
import type { Need } from '../../spec/commands/needs.js';

/** What a command needs and the repository lacks. */
export interface Unmet {
  noun: string;
  name: string;
  suggestion: string | null;
  /** Where it was looked for, if not in the whole repository. */
  owner?: string;
}

/** Dependencies and build output, which a `.gitignore` need not list. */
const GENERATED =
  /(^|\/)(node_modules|dist|build|target|out|tmp|\.venv|\.claude|\.?worktrees)(\/|$)/;

const NAME_THE_PROJECT = ['README.md', 'package.json', 'go.mod', 'Cargo.toml', 'pyproject.toml'];

/** Where a command runs is often unsaid, so a path may start in any folder. */
async function mayExist(
  path: string,
  planned: readonly string[],
  context: Context,
): Promise<boolean> {
  const { merged, base } = context;
  const isThere = [merged, base].some(
    ({ index }) => index.hasFolder(path) || index.endingIn(path).length > 0,
  );
  const isPlanned = planned.some((it) => `/${it}/`.includes(`/${path}/`) || endsIn(path, it));
  // A submodule or a link hides what is under it.
  const isHidden = lineageOf(path).some((it) => merged.index.endingIn(it).length > 0);
  if (isThere || isPlanned || isHidden || GENERATED.test(path)) return true;
  return (await ignoredAmong(merged, [path, `${path}/`])).size > 0;
}

function nearestPath(path: string, candidates: readonly string[]): string | null {
  const [namesake, another] = candidates.filter((it) => fileNameOf(it) === fileNameOf(path));
  if (namesake !== undefined && another === undefined) return namesake;
  const neighbours = candidates.filter((it) => `/${folderOf(it)}`.endsWith(`/${folderOf(path)}`));
  const near = nearSpelling(fileNameOf(path), neighbours.map(fileNameOf));
  return near && folderOf(path) + near;
}

/** `cd shop` may enter the clone itself, whose name git does not keep. */
async function isCheckoutName(path: string, { merged }: Context): Promise<boolean> {
  const texts = await Promise.all(NAME_THE_PROJECT.map((file) => merged.text(file)));
  const name = new RegExp(`(/|^# |name"? ?[:=] ?"|^cd )${escapePattern(path)}(?![\\w/-])`, 'im');
  return !path.includes('/') && texts.some((text) => name.test(text ?? ''));
}

async function unmetPath(
  kind: string,
  name: string,
  planned: readonly string[],
  context: Context,
): Promise<Unmet | null> {
  const path = posix.join(name, '.');
  if (path === '.' || (await mayExist(path, planned, context))) return null;
  const files = context.merged.entries.keys();
  // Test runners take part of a path as a filter.
  if (kind === 'file' && [...files, ...planned].some((it) => it.includes(path))) return null;
  if (kind === 'folder' && (await isCheckoutName(path, context))) return null;
  const candidates =
    kind === 'file'
      ? files
      : [...new Set(files.flatMap(foldersAbove))].map((it) => it.slice(0, -1));
  const nearest = nearestPath(path, candidates);
  return {
    noun: kind,
    name,
    suggestion: nearest && (name.startsWith('./') ? `./${nearest}` : nearest),
  };
}

async function unmetWorkspace(
  name: string,
  planned: readonly string[],
  context: Context,
): Promise<Unmet | null> {
  const { files } = context.ask(codeOf);
  const packages = await Promise.all(
    files.named('package.json').map((path) => packageAt(files, path)),
  );
  if (packages.length === 0 || addsManifest(planned, 'package.json', context)) return null;
  const names = packages.flatMap((it) => it?.name ?? []);
  // pnpm lets the scope be left out, and npm takes a folder.
  if (
    names.some((it) => endsIn(it, name)) ||
    (await mayExist(posix.join(name, '.'), planned, context))
  )
    return null;
  const broken = files.named('package.json').filter((_, index) => !packages[index]);
  for (const path of broken) files.skip(...unreadManifest(path));
  if (broken.length > 0) return null;
  return { noun: 'workspace', name, suggestion: nearestPath(name, names) };
}

function lackedByCargo(
  { crate, target }: Extract<Need, { kind: 'Cargo' }>,
  planned: readonly string[],
  all: CargoPackage[],
): Unmet | null {
  const selected = all.filter(({ name }) => crate === undefined || name === crate);
  if (crate !== undefined && selected.length === 0) {
    const inFolder = all.find(({ folder }) => endsIn(folder, `${crate}/`))?.name;
    const suggestion =
      inFolder ??
      nearSpelling(
        crate,
        all.map(({ name }) => name),
      );
    return { noun: 'Cargo package', name: crate, suggestion };
  }
  if (!target) return null;
  const { kind, name } = target;
  const names = selected.flatMap((it) => it.targets(kind));
  if (kind === 'lib') {
    const roots = selected.map(({ folder }) => `${folder}src/lib.rs`);
    const isPlanned = planned.some((path) => roots.some((root) => endsIn(root, path)));
    if (names.length > 0 || isPlanned) return null;
    return { noun: 'library', name: '--lib', owner: selected[0]?.name, suggestion: '--bins' };
  }
  const sources = [
    `${name}.rs`,
    `${TARGET_FOLDERS[kind]}${name}/main.rs`,
    ...(kind === 'bin' ? ['Cargo.toml', 'main.rs'] : []),
  ];
  const isPlanned = planned.some((path) => sources.some((source) => endsIn(path, source)));
  if (names.includes(name) || isPlanned) return null;
  return { noun: `${kind} target`, name, owner: crate, suggestion: nearSpelling(name, names) };
}

async function unmetCargo(
  need: Extract<Need, { kind: 'Cargo' }>,
  planned: readonly string[],
  context: Context,
): Promise<Unmet | null> {
  const { files } = context.ask(codeOf);
  const all = await files.derived(cargoPackages);
  const lacked = lackedByCargo(need, planned, all);
  if (!lacked || addsManifest(planned, 'Cargo.toml', context)) return null;
  const isOfReadPackage = all.some(({ name }) => name === need.crate);
  const broken = isOfReadPackage ? [] : await files.derived(brokenManifests);
  for (const path of broken) files.skip(...unreadManifest(path));
  return all.length > 0 && broken.length === 0 ? lacked : null;
}

/** Null if the need is met, or may be. `planned` are the paths that the feature brings about. */
export function unmet(
  need: Need,
  planned: readonly string[],
  context: Context,
): Promise<Unmet | null> {
  if (need.kind === 'Cargo') return unmetCargo(need, planned, context);
  if (need.kind === 'workspace') return unmetWorkspace(need.name, planned, context);
  return unmetPath(need.kind, need.name, planned, context);
}
