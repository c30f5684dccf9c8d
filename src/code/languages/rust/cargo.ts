import { posix } from 'node:path';
import * as z from 'zod/mini';
import { flatMapAsync } from '../../../core/group.js';
import { folderOf } from '../../../core/paths.js';
import type { CodeFiles } from '../../files.js';
import { foreignIn, readToml, table } from '../../manifest.js';

/** Where Cargo finds the targets that a manifest does not list. */
export const TARGET_FOLDERS = {
  bin: 'src/bin/',
  test: 'tests/',
  example: 'examples/',
  bench: 'benches/',
};

const tables = { dependencies: table, 'dev-dependencies': table, 'build-dependencies': table };
const targetSchema = z.object({ name: z.optional(z.string()), path: z.optional(z.string()) });
const targets = z._default(z.array(targetSchema), []);
const sourceSchema = z.object({
  path: z.optional(z.string()),
  package: z.optional(z.string()),
  workspace: z.optional(z.boolean()),
});
const cargoSchema = z.object({
  ...tables,
  package: z.optional(z.object({ name: z.string() })),
  workspace: z.optional(z.object({ dependencies: table })),
  target: z._default(z.record(z.string(), z.object(tables)), {}),
  lib: z.optional(targetSchema),
  bin: targets,
  test: targets,
  example: targets,
  bench: targets,
});

/** Where a dependency comes from. A registry's has neither a manifest nor is it inherited. */
interface Origin {
  manifest?: string;
  isRenamed: boolean;
  /** The workspace's manifest says. */
  isInherited: boolean;
}

export interface Crate {
  manifest: string;
  /** Empty for a workspace that is no package itself. */
  name: string;
  /** What code calls its library. */
  identifier: string;
  library: string;
  /** The roots of its programs. */
  programs: string[];
  /** As code calls them. */
  dependencies: string[];
  /** Of each dependency, and of each that its workspace offers. */
  origins: Record<'own' | 'offered', ReadonlyMap<string, Origin>>;
  /** Those of others that it needs to run. */
  runtime: string[];
  /** The names of its targets of one kind. */
  targets(kind: 'lib' | keyof typeof TARGET_FOLDERS, files: CodeFiles): string[];
}

function asIdentifier(name: string): string {
  return name.replaceAll('-', '_');
}

/** Null if it is not a valid Cargo.toml. */
export function readCargo(manifest: string, text: string | undefined): Crate | null {
  const cargo = readToml(text, cargoSchema);
  if (!cargo) return null;
  const name = cargo.package?.name ?? '';
  const beside = (path: string): string => posix.join(folderOf(manifest), path);
  const dependencies = [cargo, ...Object.values(cargo.target)].flatMap((it) =>
    Object.entries({ ...it.dependencies, ...it['dev-dependencies'], ...it['build-dependencies'] }),
  );
  const originsOf = (entries: [string, unknown][]): Map<string, Origin> =>
    new Map(
      entries.map(([key, value]) => {
        const { path, package: real, workspace } = sourceSchema.safeParse(value).data ?? {};
        const origin = {
          manifest: path === undefined ? undefined : beside(`${path}/Cargo.toml`),
          isRenamed: real !== undefined,
          isInherited: workspace === true,
        };
        return [asIdentifier(key), origin];
      }),
    );
  return {
    manifest,
    name,
    identifier: asIdentifier(cargo.lib?.name ?? name),
    library: beside(cargo.lib?.path ?? 'src/lib.rs'),
    programs: ['src/main.rs', ...cargo.bin.flatMap(({ path }) => path ?? [])].map(beside),
    dependencies: dependencies.map(([key]) => asIdentifier(key)),
    origins: {
      own: originsOf(dependencies),
      offered: originsOf(Object.entries(cargo.workspace?.dependencies ?? {})),
    },
    runtime: foreignIn({ ...cargo.dependencies, ...cargo.workspace?.dependencies }),
    targets(kind, files) {
      if (kind === 'lib') return cargo.lib || files.has(beside('src/lib.rs')) ? [name] : [];
      const place = beside(TARGET_FOLDERS[kind]);
      const found = files
        .under(place)
        .flatMap((path) => /^([^/]+?)(\/main)?\.rs$/.exec(path.slice(place.length))?.[1] ?? []);
      const main = kind === 'bin' && files.has(beside('src/main.rs')) ? [name] : [];
      return [...cargo[kind].flatMap((target) => target.name ?? []), ...found, ...main];
    },
  };
}

async function crateAt(files: CodeFiles, manifest: string): Promise<Crate | null> {
  return readCargo(manifest, await files.text(manifest));
}

export function cratesOf(files: CodeFiles): Promise<Crate[]> {
  return flatMapAsync(files.named('Cargo.toml'), async (manifest) => {
    const crate = await files.derived(crateAt, manifest);
    return crate?.name ? [crate] : [];
  });
}

/** The crates of the repository that a crate's code can name, by that name. */
export async function localCrates(files: CodeFiles, manifest: string): Promise<Map<string, Crate>> {
  const read = (path: string): Promise<Crate | null> => files.derived(crateAt, path);
  const above = await Promise.all(files.above(manifest, 'Cargo.toml').map(read));
  const [crate] = above;
  const entries = await flatMapAsync([...(crate?.origins.own ?? [])], async ([key, own]) => {
    const origin = own.isInherited
      ? above.map((it) => it?.origins.offered.get(key)).find(Boolean)
      : own;
    const local = origin?.manifest === undefined ? null : await read(origin.manifest);
    return local ? [[origin?.isRenamed ? key : local.identifier, local] as const] : [];
  });
  return new Map(crate ? [[crate.identifier, crate], ...entries] : entries);
}

export function brokenManifests(files: CodeFiles): Promise<string[]> {
  return flatMapAsync(files.named('Cargo.toml'), async (manifest) =>
    (await files.derived(crateAt, manifest)) ? [] : [manifest],
  );
}
