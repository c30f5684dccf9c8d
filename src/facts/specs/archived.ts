import { flatMapAsync } from '../../core/group.js';
import { MAX_SPECS } from '../../core/limits.js';
import { createResolver } from '../../repo/resolve.js';
import { readChange } from '../../repo/snapshot.js';
import { compareVersions } from '../../spec/versions.js';
import type { Context } from '../context.js';
import type { ResolvedSpec } from './checked.js';
import { featureDigests, featureDocuments } from './feature.js';
import { readSiblings } from './siblings.js';

/**
 * The specs that the branch ticks or writes, and archives at once. They are not among the checked
 * specs, since nobody will work from them again; only their ticks can still be false.
 */
export async function archivedSpecs(context: Context): Promise<ResolvedSpec[]> {
  const { position, reader, base, merged, settings, request, stage } = context;
  if (stage !== 'full' || request.drafts || request.specs?.length) return [];
  const moves = position.branchChanges
    .flatMap(({ path, oldPath, after }) => {
      if (!after || base.entries.has(path) || !reader.isArchived(path)) return [];
      // Git sees no rename in a short list whose every box is ticked.
      const from = [oldPath, reader.unarchived(path)].find((it) => !reader.isArchived(it)) ?? '';
      const before = base.entries.get(from) ?? null;
      const isOnlyMoved = before?.id === after.id;
      return reader.isSpec(from) && !isOnlyMoved ? { path, after, oldPath: from, before } : [];
    })
    .slice(0, MAX_SPECS);
  const versions = await flatMapAsync(moves, async (move) => {
    const [former, text] = await readChange(request, move);
    const { docType } = reader.read(move.oldPath, '');
    if (text === undefined || !settings.doc_type_rules[docType].enabled) return [];
    const before = former ? reader.read(move.oldPath, former) : null;
    return [{ document: reader.read(move.path, text, docType), before }];
  });
  const siblingsOf = await readSiblings(
    context,
    versions.map(({ document }) => document),
  );
  const resolve = createResolver(merged, settings);
  return versions.map(({ document, before }) => {
    const siblings = siblingsOf.get(document.path) ?? [];
    const edit = compareVersions(before, document);
    const references = resolve(document, { siblings });
    const follows = edit.tickedLines.size > 0;
    const feature = featureDocuments(context, { document, siblings });
    const digests = featureDigests(context, feature);
    const spec = { document, before, siblings, feature, digests, references };
    return { ...spec, ...edit, follows, named: false };
  });
}
