import { posix } from 'node:path';
import type { CheckedSpec } from '../../engine/change.js';
import { once } from '../../core/once.js';
import type { Snapshot } from '../../core/ports/repository.js';
import type { MissingScript, ScriptFacts } from './facts.js';
import type { Sources } from '../../engine/sources.js';
import { nearSpelling } from '../../core/spelling.js';
import { type Call, callsOf, OUTSIDE } from '../../code/scripts/calls.js';
import { introducedNames } from '../../code/scripts/introduced.js';
import { combined } from '../../repo/combined.js';
import type { Lookup } from './lookup.js';
import { lookUpTargets, MAKEFILES } from './makefiles.js';
import { lookUpScripts, PACKAGE } from './packages.js';

type SpecCall = Call & { spec: string };

const MAX_FOLDER_DEPTH = 8;

/** `a/b/c` gives `a`, `a/b` and itself, since it may be a folder. */
function prefixesOf(path: string): string[] {
  const parts = path.split('/', MAX_FOLDER_DEPTH);
  return parts.map((_part, index) => parts.slice(0, index + 1).join('/'));
}

/** Where a command without a `cd` may be meant to run: the root, or a project that the spec is about. */
function likelyFolders({ document, references }: CheckedSpec, calls: Call[]): string[] {
  const paths = [
    document.path,
    ...references.map(({ meant, text }) => meant ?? text),
    ...document.codeSpans.map(({ text }) => text.replace(/^cd /, '')),
    ...calls.flatMap(({ folders }) => folders),
  ];
  return [...new Set(['.', ...paths.flatMap(prefixesOf)])];
}

/** A spec that writes a new manifest decides for itself what is in it. */
function createsManifest({ document, siblings }: CheckedSpec, kind: Call['kind']): boolean {
  const names = kind === 'script' ? [PACKAGE] : MAKEFILES;
  return [document, ...siblings].some(({ claims }) =>
    claims.some(({ intent, text }) => intent === 'create' && names.includes(posix.basename(text))),
  );
}

function callsToCheck({ merged, settings }: Sources, spec: CheckedSpec): SpecCall[] {
  const isProject = (folder: string): boolean =>
    [PACKAGE, ...MAKEFILES].some((name) => merged.entries.has(posix.join(folder, name)));
  const calls = callsOf(spec.document, isProject).slice(0, settings.max_matches);
  if (calls.length === 0) return [];
  const introduced = new Set([spec.document, ...spec.siblings].flatMap(introducedNames));
  const isOpen = once((kind: Call['kind']) => createsManifest(spec, kind));
  const likely = likelyFolders(spec, calls).filter(isProject);
  // A spec that also works in a project that is not here, such as a submodule, may mean that one.
  const roams = calls.some(({ folders }) => folders.some((it) => it !== OUTSIDE && !isProject(it)));
  return calls
    .filter(({ folders, anywhere }) => (anywhere ? !roams : folders.every(isProject)))
    .filter(({ kind, name }) => !introduced.has(name) && !isOpen(kind))
    .map((call) => ({
      ...call,
      spec: spec.document.path,
      folders: call.anywhere ? [...call.folders, ...likely] : call.folders,
    }));
}

async function lookUp(snapshot: Snapshot, calls: Call[]): Promise<Lookup> {
  const ofKind = (wanted: Call['kind']): Call[] => calls.filter(({ kind }) => kind === wanted);
  const lookups = {
    script: await lookUpScripts(snapshot, ofKind('script')),
    target: await lookUpTargets(snapshot, ofKind('target')),
  };
  return (call) => lookups[call.kind](call);
}

export async function collectScripts(sources: Sources, specs: CheckedSpec[]): Promise<ScriptFacts> {
  const calls = specs.flatMap((spec) => callsToCheck(sources, spec));
  if (calls.length === 0) return { missing: [] };
  const lackOf = await lookUp(combined(sources), calls);
  const missing = new Map<string, MissingScript>();
  for (const call of calls) {
    const { spec, line, kind, name, command } = call;
    const key = [spec, kind, name].join('\n');
    const lack = missing.has(key) ? null : lackOf(call);
    if (!lack) continue;
    const suggestion = nearSpelling(name, lack.defined);
    missing.set(key, { spec, line, kind, name, command, ...lack, suggestion });
  }
  return { missing: [...missing.values()] };
}
