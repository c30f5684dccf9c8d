import * as z from 'zod/mini';
import { fileNameOf } from '../core/paths.js';
import { readPackage } from './languages/javascript/manifests.js';
import { readCargo } from './languages/rust/cargo.js';
import { foreignIn, readToml, table } from './manifest.js';

const pyproject = z.object({
  project: z.optional(z.object({ dependencies: z._default(z.array(z.string()), []) })),
  tool: z.optional(z.object({ poetry: z.optional(z.object({ dependencies: table })) })),
});

function requirements(lines: readonly string[]): string[] {
  return lines.flatMap((line) => /^[a-z][\w.-]*(?![\w.:+-])/i.exec(line) ?? []);
}

const READERS: Partial<Record<string, (text: string) => string[] | null>> = {
  'package.json': (text) => readPackage('', text)?.runtime ?? null,
  'Cargo.toml': (text) => readCargo('', text)?.runtime ?? null,
  'pyproject.toml': (text) => {
    const manifest = readToml(text, pyproject);
    const ofPoetry = foreignIn(manifest?.tool?.poetry?.dependencies).filter(
      (name) => name !== 'python',
    );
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
