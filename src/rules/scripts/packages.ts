import { posix } from 'node:path';
import { mayProvideProgram, type Package, readPackage } from '../../code/scripts/package.js';
import { type Skip, unreadManifest } from '../../code/skip.js';
import { textOf } from '../../core/ports/repository.js';
import type { Snapshot } from '../../repo/snapshot.js';
import type { Call, Lack } from './calls.js';

export const PACKAGE = 'package.json';

function allPackages({ entries }: Snapshot): string[] {
  return entries
    .keys()
    .filter(
      (path) =>
        (path === PACKAGE || path.endsWith(`/${PACKAGE}`)) && !path.includes('node_modules/'),
    );
}

function selects(selector: string, path: string, name = ''): boolean {
  const folder = posix.dirname(path);
  const names = [name, posix.basename(name), folder, posix.basename(folder)];
  // Globs and pnpm's `web...` can select any package.
  return /[*{[!]|\.\.\./.test(selector) || names.includes(posix.join(selector, '.'));
}

export async function lookUpScripts(
  snapshot: Snapshot,
  calls: Call[],
  skip: Skip,
): Promise<(call: Call) => Lack | null> {
  const nearby = ({ folders }: Call): string[] =>
    folders.map((folder) => posix.join(folder, PACKAGE)).filter((it) => snapshot.entries.has(it));
  const searchesAll = (call: Call): boolean =>
    call.workspace !== undefined || (call.anywhere && nearby(call).length === 0);
  const all = calls.some(searchesAll) ? allPackages(snapshot) : [];
  const contents = await snapshot.read([
    ...all,
    ...calls.flatMap((call) => [...nearby(call), PACKAGE]),
  ]);
  const packages = new Map<string, Package | null>(
    [...contents].map(([path, content]) => [path, readPackage(textOf(content) ?? '')]),
  );

  return (call) => {
    const { name, workspace = '*' } = call;
    const paths = searchesAll(call)
      ? all.filter((path) => selects(workspace, path, packages.get(path)?.name))
      : nearby(call);
    const found = paths.map((path) => packages.get(path));
    if (found.some((one) => one?.scripts.includes(name))) return null;
    const broken = paths.filter((path) => !packages.get(path));
    for (const path of broken) skip(...unreadManifest(path));
    if (broken.length > 0) return null;
    const providers = call.mayBeProgram ? [...found, packages.get(PACKAGE)] : [];
    if (providers.some((one) => one && mayProvideProgram(one, name))) return null;
    const [path] = paths;
    return path === undefined ? null : { path, defined: found[0]?.scripts ?? [] };
  };
}
