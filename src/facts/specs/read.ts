import { textDigest } from '../../core/digest.js';
import { MAX_SPEC_BYTES, MAX_SPECS } from '../../core/limits.js';
import { type FileChange, textOf } from '../../core/ports/repository.js';
import { readEntries } from '../../repo/snapshot.js';
import { looksLikePlan } from '../../spec/discovery.js';
import type { SpecDocument } from '../../spec/spec.js';
import { compareVersions } from '../../spec/versions.js';
import type { CheckRequest } from '../request.js';
import type { Sources } from '../sources.js';
import type { Spec, SpecSet } from './checked.js';
import { isGuessed, selectSpecs } from './select.js';
import { readSiblings } from './siblings.js';

interface SpecVersions {
  document: SpecDocument;
  before: SpecDocument | null;
  named: boolean;
}

const WHY_UNREADABLE = {
  binary: 'it is not text in UTF-8, or in UTF-16 with a byte-order mark',
  'too-large': `it is larger than ${MAX_SPEC_BYTES / 1e6} MB`,
  withheld: 'it is a credentials file, a submodule or a link to no file of the repository',
};

/** A squashed or picked commit gives base the spec, though the merge base still lacks it. */
function againstTip({ base }: Sources, change: FileChange): FileChange {
  const tip = base.entries.get(change.path);
  const hasLanded = tip && (!change.before || tip.id === change.after?.id);
  return hasLanded ? { ...change, oldPath: change.path, before: tip } : change;
}

function enabledIn({ settings }: Sources): (document: SpecDocument) => boolean {
  return ({ docType }) => settings.doc_type_rules[docType].enabled;
}

async function readVersions(
  sources: Sources,
  request: CheckRequest,
): Promise<{ versions: SpecVersions[] } & Pick<SpecSet, 'unreadable' | 'absent'>> {
  const { paths, named, absent } = selectSpecs(sources, request);
  if (paths.length > MAX_SPECS) {
    const reason = `it is one of ${paths.length} changed specs, and at most ${MAX_SPECS} are read`;
    return { versions: [], unreadable: [{ path: paths[MAX_SPECS] ?? '', reason }], absent };
  }
  const selected = new Set(paths);
  const changes = new Map(
    sources.position.branchChanges
      .filter(({ path }) => selected.has(path))
      .map((change) => [change.path, againstTip(sources, change)]),
  );
  const former = paths.map((path) => ({ path, entry: changes.get(path)?.before }));
  const [contents, formerContents] = await Promise.all([
    sources.merged.read(paths, MAX_SPEC_BYTES),
    readEntries(sources, former, MAX_SPEC_BYTES),
  ]);
  const isEnabled = enabledIn(sources);
  const versions: SpecVersions[] = [];
  const unreadable: SpecSet['unreadable'] = [];
  for (const [index, path] of paths.entries()) {
    const content = contents.get(path) ?? { kind: 'withheld' };
    if (content.kind !== 'text') {
      const blank = sources.reader.read(path, '', request.docType);
      if (isGuessed(sources, { document: blank, named: named.has(path) })) continue;
      if (isEnabled(blank)) unreadable.push({ path, reason: WHY_UNREADABLE[content.kind] });
      else versions.push({ document: blank, before: null, named: false });
      continue;
    }
    const document = sources.reader.read(path, content.text, request.docType);
    const change = changes.get(path);
    const formerText = textOf(formerContents[index]);
    const before =
      change && formerText !== undefined ? sources.reader.read(change.oldPath, formerText) : null;
    versions.push({ document, before: change ? before : document, named: named.has(path) });
  }
  return { versions, unreadable, absent };
}

function draftVersions({ reader }: Sources, request: CheckRequest): SpecVersions[] {
  return (request.drafts ?? []).map(({ path, text }) => ({
    document: reader.read(path, text, request.docType),
    before: null,
    named: true,
  }));
}

/** The specs that the branch writes, ticks or says that it follows. */
export async function findSpecs(sources: Sources, request: CheckRequest): Promise<SpecSet<Spec>> {
  if (request.stage === 'quick') return { specs: [], disabled: [], unreadable: [], absent: [] };
  const { versions, unreadable, absent } =
    request.drafts && !request.specs?.length
      ? { versions: [], unreadable: [], absent: [] }
      : await readVersions(sources, request);
  const touched = [...versions, ...draftVersions(sources, request)]
    .map((version) => ({ ...version, ...compareVersions(version.before, version.document) }))
    .filter(({ edit, named }) => named || edit !== 'unchanged')
    .filter((spec) => !isGuessed(sources, spec) || looksLikePlan(spec.document));
  const isEnabled = enabledIn(sources);
  const documents = touched.map(({ document }) => document);
  const siblings = await readSiblings(sources, documents.filter(isEnabled));
  const specs = touched
    .filter(({ document }) => isEnabled(document))
    .map((spec) => ({
      ...spec,
      digest: textDigest(spec.document.text),
      // `--spec` on an edited spec only selects it; a description says that the work follows it.
      follows:
        spec.tickedLines.size > 0 ||
        (spec.edit === 'ticked' && spec.document.tasks.some(({ started }) => started)) ||
        (spec.named && spec.before !== null && (spec.edit !== 'written' || !request.specs?.length)),
      siblings: siblings.get(spec.document.path) ?? [],
    }));
  return { specs, disabled: documents.filter((it) => !isEnabled(it)), unreadable, absent };
}
