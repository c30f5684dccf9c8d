import { sha256 } from '../../core/digest.js';
import { matchGlobs } from '../../core/globs.js';
import { textOf } from '../../core/ports/repository.js';
import type { CheckedSpec, GroundTruth } from '../../engine/change.js';
import type { Snapshot } from '../../repo/snapshot.js';
import { statePathFor } from '../../spec/plan/plan.js';
import type { ContextFile, Material } from '../context/context.js';

/** Past this many, each file's share of the budget would show only its imports. */
const MAX_FILES = 60;

function namedPaths(specs: readonly CheckedSpec[]): string[] {
  const references = specs.flatMap((spec) => spec.references);
  return [
    ...references.filter(({ intent }) => intent !== 'mention'),
    ...references.filter(({ intent }) => intent === 'mention'),
  ].flatMap(({ path }) => path ?? []);
}

/** Reads the files for all specs in one batch, and gives the material of any of them. */
export async function readMaterial(
  { specs, settings, baseline }: GroundTruth,
  merged: Snapshot,
): Promise<(some: CheckedSpec[]) => Material> {
  const configured = merged.entries.keys().filter(matchGlobs(settings.context_files));
  const pathsFor = (some: CheckedSpec[]): Record<'named' | 'conventions', string[]> => {
    const shown = new Set(
      [...some.map(({ document }) => document), ...baseline.schemas].map(({ path }) => path),
    );
    const unshown = (paths: string[]): string[] => {
      const fresh = [...new Set(paths)].filter((path) => !shown.has(path)).slice(0, MAX_FILES);
      for (const path of fresh) shown.add(path);
      return fresh;
    };
    const states = some.flatMap(
      ({ document }) => statePathFor(document.path, merged.entries) ?? [],
    );
    return { conventions: unshown([...states, ...configured]), named: unshown(namedPaths(some)) };
  };

  const wanted = specs.flatMap((spec) => Object.values(pathsFor([spec])).flat());
  const contents = await merged.read(wanted);
  const fileAt = (path: string): ContextFile[] => {
    const text = textOf(contents.get(path));
    if (text === undefined) return [];
    if (text.length <= settings.file_max_bytes) return [{ path, text, truncated: false }];
    // Whole lines only: half of a secret would escape redaction.
    const end = Math.max(text.lastIndexOf('\n', settings.file_max_bytes), 0);
    return [{ path, text: text.slice(0, end), truncated: true }];
  };
  return (some) => {
    const { named, conventions } = pathsFor(some);
    return { specs: some, named: named.flatMap(fileAt), conventions: conventions.flatMap(fileAt) };
  };
}

/**
 * Of all that could change the answer. Times, durations, commit hashes, counts and the text of
 * command output move without meaning, so they are left out.
 */
export function digestOf({ settings, baseline, drift }: GroundTruth, material: Material): string {
  const { provider, name, base_url, instructions } = settings.model ?? {};
  const paths = material.specs.map(({ document }) => document.path);
  const inputs = [
    [provider, name, base_url, instructions, settings.context_max_chars],
    material.specs.map(({ digest, document }) => [digest, document.docType]),
    material.named,
    material.conventions,
    baseline.schemas.map(({ path, sha256: content }) => [path, content]),
    baseline.trees,
    [...baseline.builds, ...baseline.validations].map(({ argv, result }) => [
      argv,
      result.exitCode,
      result.matchedLine !== null,
    ]),
    drift.filter(({ spec }) => paths.includes(spec)).map(({ path, content }) => [path, content]),
  ];
  return sha256(JSON.stringify(inputs));
}
