import { posix } from 'node:path';
import { hasTarget, type Makefile, readMakefile } from '../../code/scripts/makefile.js';
import type { Skip } from '../../code/skip.js';
import { matchGlobs } from '../../core/globs.js';
import { once } from '../../core/once.js';
import { textOf } from '../../core/ports/repository.js';
import type { Snapshot } from '../../repo/snapshot.js';
import type { Call, Lack } from './calls.js';

/** In the order in which make tries them. */
export const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];
/** Each level of includes costs one read. Past the last, any target may exist. */
const MAX_LEVELS = 3;
/** Make has built-in rules that turn `tool.c` into `tool`. */
const BUILT_IN_SOURCES = ['', '.c', '.cc', '.cpp', '.sh'];

/** A makefile with what it includes, all relative to the folder that make runs in. */
interface Build {
  folder: string;
  path: string;
  parts: Makefile[];
  /** Null once an include could not be followed. */
  unread: string[] | null;
}

function includedBy(makefile: Makefile, folder: string, { entries }: Snapshot): string[] | null {
  const lists = makefile.includes.map(({ path: written, optional }) => {
    const path = posix.join(folder, written);
    // These hold variables and the dependencies of object files, never a target to call.
    if (/\.(env|d)\b/.test(written)) return [];
    if (written.includes('$')) return null;
    if (written.includes('*')) return entries.keys().filter(matchGlobs([path]));
    return entries.has(path) || !optional ? [path] : [];
  });
  return lists.every((list) => list !== null) ? lists.flat() : null;
}

async function readLevel(snapshot: Snapshot, builds: Build[]): Promise<void> {
  const contents = await snapshot.read(builds.flatMap(({ unread }) => unread ?? []));
  for (const build of builds) {
    const texts = build.unread?.map((path) => textOf(contents.get(path)));
    const parts = texts?.every((text) => text !== undefined) ? texts.map(readMakefile) : null;
    const includes = parts?.map((part) => includedBy(part, build.folder, snapshot));
    build.parts = build.parts.concat(parts ?? []);
    build.unread = includes?.every((list) => list !== null) ? [...new Set(includes.flat())] : null;
  }
}

export async function lookUpTargets(
  snapshot: Snapshot,
  calls: Call[],
  skip: Skip,
): Promise<(call: Call) => Lack | null> {
  const buildIn = once((folder: string, makefile: string | undefined): Build[] => {
    const paths = (makefile ? [makefile] : MAKEFILES).map((name) => posix.join(folder, name));
    const path = paths.find((candidate) => snapshot.entries.has(candidate));
    return path === undefined ? [] : [{ folder, path, parts: [], unread: [path] }];
  });
  const buildsOf = ({ folders, makefile }: Call): Build[] =>
    folders.flatMap((folder) => buildIn(folder, makefile));
  const all = [...new Set(calls.flatMap(buildsOf))];
  for (let level = 0; level < MAX_LEVELS; level++) await readLevel(snapshot, all);

  const mayMake = ({ folder, parts }: Build, name: string): boolean =>
    parts.some((part) => hasTarget(part, name)) ||
    BUILT_IN_SOURCES.some((ending) => snapshot.entries.has(posix.join(folder, name + ending)));

  return (call) => {
    const builds = buildsOf(call);
    const [first] = builds;
    if (!first || builds.some((build) => mayMake(build, call.name))) return null;
    const open = builds.find(({ unread }) => unread?.length !== 0);
    if (open) {
      skip(`the target \`${call.name}\``, `\`${open.path}\` includes a file that was not read.`);
      return null;
    }
    return { path: first.path, defined: first.parts.flatMap(({ targets }) => targets) };
  };
}
