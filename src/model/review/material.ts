import { textDigest } from '../../core/digest.js';
import { matchGlobs } from '../../core/globs.js';
import { flatMapAsync } from '../../core/group.js';
import { codeOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import type { GroundTruth } from '../../facts/ground-truth.js';
import type { ResolvedSpec } from '../../facts/specs/checked.js';
import { willTouch } from '../../repo/reference.js';
import type { Snapshot } from '../../repo/snapshot.js';
import { statePathFor } from '../../spec/plan/plan.js';
import { declarationsFor } from '../context/declarations.js';
import type { ContextFile, Material } from '../context/sections.js';
import { withClippedLines } from './clip.js';
import { carriesCode, readDiff } from './diff.js';

/** Past this many, each file's share of the budget would show only its imports. */
const MAX_FILES = 60;

function namedPaths(specs: readonly ResolvedSpec[]): string[] {
  const references = specs.flatMap((spec) => spec.references);
  return [...references.filter(willTouch), ...references.filter((it) => !willTouch(it))].flatMap(
    ({ path }) => path ?? [],
  );
}

function contextFile(path: string, whole: string, maxLength: number): ContextFile {
  const { text, isCut } = withClippedLines(whole);
  const truncated = text.length > maxLength;
  // Whole lines only: half of a secret would escape redaction.
  const end = Math.max(text.lastIndexOf('\n', maxLength), 0);
  return {
    path,
    text: truncated ? text.slice(0, end) : text,
    truncated,
    isCut: isCut || truncated,
  };
}

/** CLAUDE.md is often a link to AGENTS.md, or a copy of it. */
function withoutCopies(files: ContextFile[]): ContextFile[] {
  return files.filter((file) => file === files.find(({ text }) => text === file.text));
}

/** The specs with the conventions, the files that they name and the diff. No file is shown twice. */
export async function readMaterial(
  { settings, baseline, position }: GroundTruth,
  { base, merged, request, ask }: Context,
  specs: ResolvedSpec[],
): Promise<Material> {
  const documents = specs.map(({ document }) => document);
  const changes = position.branchChanges;
  const diffed = carriesCode(changes) ? changes : [];
  const shown = new Set([...documents, ...baseline.schemas].map(({ path }) => path));
  const read = (from: Snapshot, paths: string[]): Promise<ContextFile[]> => {
    const fresh = [...new Set(paths)].filter((path) => !shown.has(path)).slice(0, MAX_FILES);
    for (const path of fresh) shown.add(path);
    return flatMapAsync(fresh, async (path) => {
      const text = await from.text(path);
      return text === undefined ? [] : [contextFile(path, text, settings.file_max_bytes)];
    });
  };
  const statePaths = documents.flatMap(({ path }) => statePathFor(path, merged.entries) ?? []);
  // The diff has all of a new file.
  const added = new Set(diffed.filter(({ status }) => status === 'A').map(({ path }) => path));
  const [states, conventions, named, declarations, diff] = await Promise.all([
    read(merged, statePaths),
    // From base, or a branch could remove the convention that it breaks.
    read(base, base.entries.keys().filter(matchGlobs(settings.context_files))).then(withoutCopies),
    read(
      merged,
      namedPaths(specs).filter((path) => !added.has(path)),
    ),
    flatMapAsync(documents, async (document) => {
      const text = await declarationsFor(document, ask(codeOf));
      return text === '' ? [] : [{ heading: `### For ${document.path}`, text }];
    }),
    diffed.length > 0 ? readDiff(request, diffed) : [],
  ]);
  return { specs, named, conventions: [...states, ...conventions], declarations, diff };
}

/**
 * All in the first message that could change the review. Times, commit hashes, counts and the text
 * of command output are left out, since they change from run to run.
 */
export function inputsOf({ settings, baseline, drift }: GroundTruth, material: Material): unknown {
  const { provider, name, base_url, instructions } = settings.model ?? {};
  const paths = material.specs.map(({ document }) => document.path);
  return [
    [provider, name, base_url, instructions, settings.context_max_chars],
    material.specs.map(({ document }) => [textDigest(document.text), document.docType]),
    material.named,
    material.conventions,
    material.declarations,
    // Without the list of changed files, which any new document alters.
    material.diff.slice(1),
    baseline.schemas.map(({ path, sha256: content }) => [path, content]),
    baseline.trees,
    [...baseline.builds, ...baseline.validations].map(({ argv, result }) => [
      argv,
      result.exitCode,
      result.matchedLine !== null,
    ]),
    drift.filter(({ spec }) => paths.includes(spec)).map(({ path, content }) => [path, content]),
  ];
}
