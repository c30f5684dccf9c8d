import type { CodeIndex } from '../../code/code-index.js';
import { sha256 } from '../../core/digest.js';
import { matchGlobs } from '../../core/globs.js';
import { flatMapAsync } from '../../core/group.js';
import type { CheckedSpec, GroundTruth } from '../../engine/change.js';
import type { Snapshot } from '../../repo/snapshot.js';
import { statePathFor } from '../../spec/plan/plan.js';
import { declarationsFor } from '../context/declarations.js';
import type { ContextFile, Material } from '../context/sections.js';

/** Past this many, each file's share of the budget would show only its imports. */
const MAX_FILES = 60;

function namedPaths(specs: readonly CheckedSpec[]): string[] {
  const references = specs.flatMap((spec) => spec.references);
  return [
    ...references.filter(({ intent }) => intent !== 'mention'),
    ...references.filter(({ intent }) => intent === 'mention'),
  ].flatMap(({ path }) => path ?? []);
}

/** The specs with the conventions and the files that they name. No file is shown twice. */
export async function readMaterial(
  { settings, baseline }: GroundTruth,
  { merged, code }: { merged: Snapshot; code: CodeIndex },
  specs: CheckedSpec[],
): Promise<Material> {
  const documents = specs.map(({ document }) => document);
  const shown = new Set([...documents, ...baseline.schemas].map(({ path }) => path));
  const read = (paths: string[]): Promise<ContextFile[]> => {
    const fresh = [...new Set(paths)].filter((path) => !shown.has(path)).slice(0, MAX_FILES);
    for (const path of fresh) shown.add(path);
    return flatMapAsync(fresh, async (path) => {
      const text = await merged.text(path);
      if (text === undefined) return [];
      const truncated = text.length > settings.file_max_bytes;
      // Whole lines only: half of a secret would escape redaction.
      const end = Math.max(text.lastIndexOf('\n', settings.file_max_bytes), 0);
      return [{ path, text: truncated ? text.slice(0, end) : text, truncated }];
    });
  };
  const states = documents.flatMap(({ path }) => statePathFor(path, merged.entries) ?? []);
  const configured = merged.entries.keys().filter(matchGlobs(settings.context_files));
  const [conventions, named, declarations] = await Promise.all([
    read([...states, ...configured]),
    read(namedPaths(specs)),
    flatMapAsync(documents, async (document) => {
      const text = await declarationsFor(document, code);
      return text === '' ? [] : [{ heading: `### For ${document.path}`, text }];
    }),
  ]);
  return { specs, named, conventions, declarations };
}

/**
 * A digest of all that could change the review. Times, commit hashes, counts and the text of
 * command output are left out, since they change from run to run.
 */
export function digestOf({ settings, baseline, drift }: GroundTruth, material: Material): string {
  const { provider, name, base_url, instructions } = settings.model ?? {};
  const paths = material.specs.map(({ document }) => document.path);
  const inputs = [
    [provider, name, base_url, instructions, settings.context_max_chars],
    material.specs.map(({ digest, document }) => [digest, document.docType]),
    material.named,
    material.conventions,
    ...material.declarations,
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
