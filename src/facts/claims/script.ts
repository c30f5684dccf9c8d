import { posix } from 'node:path';
import { type NodePackage, readPackage } from '../../code/languages/javascript/manifests.js';
import { hasTarget, type Makefile, MAKEFILES } from '../../code/scripts/makefile.js';
import { unreadManifest } from '../../code/skip.js';
import { flatMapAsync } from '../../core/group.js';
import { once } from '../../core/once.js';
import { endsIn } from '../../core/paths.js';
import { nearSpelling } from '../../core/spelling.js';
import { readComposerScripts } from '../../code/scripts/composer.js';
import { OTHER_PROGRAMS, USUAL_SCRIPT } from '../../vocabulary/commands.js';
import { codeOf, skipOf } from '../code/repository-code.js';
import { type Call, placedCalls } from '../commands/calls.js';
import { withIncludes } from '../commands/makefiles.js';
import type { Context } from '../context.js';
import { combined } from '../git/combined.js';
import { type Absent, type ClaimKind, type LookedUp, unknown } from './claim.js';
import { claimsOf } from './resolve.js';

/** Make has built-in rules that turn `tool.c` into `tool`. */
const BUILT_IN_SOURCES = ['', '.c', '.cc', '.cpp', '.sh'];

/** A package's programs are not in the repository, so this goes by the package's name. */
function mayProvideProgram({ dependencies }: NodePackage, name: string): boolean {
  const [stem = name] = name.split('-');
  if (USUAL_SCRIPT.test(name)) return false;
  return OTHER_PROGRAMS.includes(name) || dependencies.some((it) => it.includes(stem));
}

/** The file that should define a call's name, and the names that it has. */
export interface ScriptLack {
  path: string;
  defined: string[];
}

interface Manifests {
  package: (path: string) => Promise<NodePackage | null>;
  composer: (path: string) => Promise<string[] | null>;
  makefile: (path: string, folder: string) => Promise<(Makefile | null)[]>;
}

/** With the edits of both sides, since each may have added a script. */
function manifestsOf(context: Context): Manifests {
  const snapshot = combined(context);
  return {
    package: once(async (path: string) => readPackage(path, await snapshot.text(path))),
    composer: once(async (path: string) => readComposerScripts(await snapshot.text(path))),
    makefile: once((path: string, folder: string) => withIncludes(path, folder, snapshot)),
  };
}

function absent(name: string, lack: ScriptLack): Absent<ScriptLack> {
  return { is: 'absent', lack, paths: [lack.path], near: nearSpelling(name, lack.defined) };
}

function selects(selector: string, path: string, name = ''): boolean {
  const folder = posix.dirname(path);
  const names = [name, posix.basename(name), folder, posix.basename(folder)];
  // Globs and pnpm's `web...` can select any package.
  return /[*{[!]|\.\.\./.test(selector) || names.includes(posix.join(selector, '.'));
}

async function lookUpScript(call: Call, { merged, ask }: Context): Promise<LookedUp<ScriptLack>> {
  const { name, folders, workspace, anywhere, mayBeProgram } = call;
  const read = ask(manifestsOf).package;
  const nearby = folders
    .map((it) => posix.join(it, 'package.json'))
    .filter((it) => merged.entries.has(it));
  const searchesAll = workspace !== undefined || (anywhere && nearby.length === 0);
  const candidates = await Promise.all(
    (searchesAll ? ask(codeOf).files.named('package.json') : nearby).map(async (path) => ({
      path,
      manifest: await read(path),
    })),
  );
  const found = candidates.filter(({ path, manifest }) =>
    selects(workspace ?? '*', path, manifest?.name),
  );
  const owner = found.find(({ manifest }) => manifest?.scripts.includes(name));
  if (owner) return { is: 'found', path: owner.path };
  const broken = found.filter(({ manifest }) => !manifest);
  for (const { path } of broken) ask(skipOf)(...unreadManifest(path));
  if (!found[0]?.manifest || broken.length > 0)
    return unknown('no `package.json` for it can be read');
  const providers = mayBeProgram
    ? [...found.map(({ manifest }) => manifest), await read('package.json')]
    : [];
  return providers.some((it) => it && mayProvideProgram(it, name))
    ? unknown("it may be a dependency's program")
    : absent(name, { path: found[0].path, defined: found[0].manifest.scripts });
}

async function lookUpComposer(
  { name, folders, anywhere }: Call,
  { merged, ask }: Context,
): Promise<LookedUp<ScriptLack>> {
  const nearby = folders
    .map((it) => posix.join(it, 'composer.json'))
    .filter((it) => merged.entries.has(it));
  const paths = anywhere && nearby.length === 0 ? ask(codeOf).files.named('composer.json') : nearby;
  const scripts = await Promise.all(paths.map((path) => ask(manifestsOf).composer(path)));
  const owner = paths.find((_, index) => scripts[index]?.includes(name));
  if (owner !== undefined) return { is: 'found', path: owner };
  const broken = paths.filter((_, index) => !scripts[index]);
  for (const path of broken) ask(skipOf)(...unreadManifest(path));
  return paths[0] === undefined || broken.length > 0
    ? unknown('no `composer.json` for it can be read')
    : absent(name, { path: paths[0], defined: scripts[0] ?? [] });
}

async function lookUpTarget(
  { name, folders, makefile }: Call,
  { merged, ask }: Context,
): Promise<LookedUp<ScriptLack>> {
  const has = (path: string): boolean => merged.entries.has(path);
  const builds = await flatMapAsync(folders, async (folder) => {
    const path = (makefile ? [makefile] : MAKEFILES).map((it) => posix.join(folder, it)).find(has);
    return path === undefined
      ? []
      : [{ folder, path, parts: await ask(manifestsOf).makefile(path, folder) }];
  });
  const owner = builds.find(
    ({ folder, parts }) =>
      parts.some((part) => part && hasTarget(part, name)) ||
      BUILT_IN_SOURCES.some((ending) => has(posix.join(folder, name + ending))),
  );
  if (owner) return { is: 'found', path: owner.path };
  const open = builds.find(({ parts }) => parts.includes(null));
  if (open)
    ask(skipOf)(`the target \`${name}\``, `\`${open.path}\` includes a file that was not read.`);
  if (open || !builds[0]) return unknown('no makefile for it can be read whole');
  return absent(name, {
    path: builds[0].path,
    defined: builds[0].parts.flatMap((it) => it?.targets ?? []),
  });
}

/** A script of `package.json` or `composer.json`, or a target of make. */
const SCRIPT: ClaimKind<Call, ScriptLack> = {
  noun: 'script or target',
  lookUp(call, { context }) {
    if (call.kind === 'target') return lookUpTarget(call, context);
    return (call.isComposer ? lookUpComposer : lookUpScript)(call, context);
  },
  plannedBy({ name, kind, anywhere, workspace, folders }, { path }, { effects }) {
    const mayRunIn = (project: string): boolean =>
      anywhere ||
      workspace !== undefined ||
      project === '.' ||
      folders.some((it) => endsIn(it, project));
    const manifests = effects.newManifests(
      ...(kind === 'script' ? [posix.basename(path)] : MAKEFILES),
    );
    return (
      effects.find('script', 'adds', name) ??
      manifests.find((it) => mayRunIn(posix.dirname(it.name)))?.by
    );
  },
};

export const neededScripts = claimsOf(SCRIPT, placedCalls);
