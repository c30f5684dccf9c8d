import * as z from 'zod/mini';
import { fileNameOf } from '../core/paths.js';
import { readJson, readToml } from './manifest.js';

const table = z._default(z.record(z.string(), z.unknown()), {});
const withTable = z.object({ dependencies: table });
const cargo = z.extend(withTable, { workspace: z.optional(withTable) });
const pyproject = z.object({
  project: z.optional(z.object({ dependencies: z._default(z.array(z.string()), []) })),
  tool: z.optional(z.object({ poetry: z.optional(withTable) })),
});

/** A version that points at a package of the same repository. */
const LOCAL = /^"(workspace:|file:|link:|\*")|"(path|workspace)":/;

function namesIn(holder: z.infer<typeof withTable> | null | undefined): string[] {
  return Object.entries(holder?.dependencies ?? {})
    .filter(([, version]) => !LOCAL.test(JSON.stringify(version)))
    .map(([name]) => name);
}

function requirements(lines: readonly string[]): string[] {
  return lines.flatMap((line) => /^[a-z][\w.-]*(?![\w.:+-])/i.exec(line) ?? []);
}

const READERS: Partial<Record<string, (text: string) => string[] | null>> = {
  'package.json': (text) => {
    const manifest = readJson(text, withTable);
    return manifest && namesIn(manifest);
  },
  'Cargo.toml': (text) => {
    const manifest = readToml(text, cargo);
    return manifest && [...namesIn(manifest), ...namesIn(manifest.workspace)];
  },
  'pyproject.toml': (text) => {
    const manifest = readToml(text, pyproject);
    const ofPoetry = namesIn(manifest?.tool?.poetry).filter((name) => name !== 'python');
    return manifest && [...requirements(manifest.project?.dependencies ?? []), ...ofPoetry];
  },
  'requirements.txt': (text) => requirements(text.split('\n')),
  'go.mod': (text) => text.match(/(?<=^\s*|^require )\S+\.\S+(?= v\S+\s*$)/gm) ?? [],
};

export function listsDependencies(path: string): boolean {
  return Object.hasOwn(READERS, fileNameOf(path));
}

/** The packages of others that a manifest says the program needs to run. Null if it is not valid. */
export function runtimeDependencies(path: string, text: string): string[] | null {
  return READERS[fileNameOf(path)]?.(text) ?? null;
}
