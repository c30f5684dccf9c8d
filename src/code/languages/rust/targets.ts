import * as z from 'zod/mini';
import { flatMapAsync } from '../../../core/group.js';
import { folderOf } from '../../../core/paths.js';
import type { CodeFiles } from '../../files.js';
import { readToml } from '../../manifest.js';

/** Where Cargo finds the targets that a manifest does not list. */
export const TARGET_FOLDERS = {
  bin: 'src/bin/',
  test: 'tests/',
  example: 'examples/',
  bench: 'benches/',
};

const listed = z._default(z.array(z.object({ name: z.string() })), []);
const cargoSchema = z.object({
  package: z.optional(z.object({ name: z.string() })),
  lib: z.optional(z.object({})),
  bin: listed,
  test: listed,
  example: listed,
  bench: listed,
});

export interface CargoPackage {
  name: string;
  folder: string;
  /** The names of its targets of one kind. */
  targets(kind: 'lib' | keyof typeof TARGET_FOLDERS): string[];
}

export function cargoPackages(files: CodeFiles): Promise<CargoPackage[]> {
  return flatMapAsync(files.named('Cargo.toml'), async (manifest) => {
    const cargo = readToml(await files.text(manifest), cargoSchema);
    if (!cargo?.package) return [];
    const { name } = cargo.package;
    const folder = folderOf(manifest);
    const targets: CargoPackage['targets'] = (kind) => {
      if (kind === 'lib') return cargo.lib || files.has(`${folder}src/lib.rs`) ? [name] : [];
      const place = folder + TARGET_FOLDERS[kind];
      const found = files
        .paths()
        .filter((path) => path.startsWith(place))
        .flatMap((path) => /^([^/]+?)(\/main)?\.rs$/.exec(path.slice(place.length))?.[1] ?? []);
      const main = kind === 'bin' && files.has(`${folder}src/main.rs`) ? [name] : [];
      return [...cargo[kind].map((target) => target.name), ...found, ...main];
    };
    return [{ name, folder, targets }];
  });
}
