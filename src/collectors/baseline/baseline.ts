import type { CheckedSpec, Facts } from '../../engine/change.js';
import type { InspectionRequest } from '../../engine/inspection.js';
import type { Sources } from '../../engine/sources.js';
import { collectDebug, wouldReproduce } from '../../rules/debug/debug.js';
import { collectTables } from '../../rules/schema/tables.js';
import { runCommands } from './commands.js';
import { collectSchemas, wantsSchemas } from './schemas.js';
import { collectTrees } from './trees.js';

/** The state of the system: what its commands say, and its schemas and trees. */
export async function collectSystemState(
  sources: Sources,
  specs: CheckedSpec[],
  request: InspectionRequest,
): Promise<Pick<Facts, 'baseline' | 'tables' | 'debug'>> {
  const { settings } = sources;
  const withSchemas = specs.filter((spec) => wantsSchemas(settings, spec));
  const { onBase, ...schemas } = await collectSchemas(sources, withSchemas);
  const wantsTrees = specs.some(
    ({ document }) => settings.doc_type_rules[document.docType].require_trees,
  );
  const willReproduce = specs.some(({ document }) => wouldReproduce(document, request));
  const commands = await runCommands(request, specs, { willReproduce });
  const baseline = {
    ...commands,
    ...schemas,
    skipped: [...commands.skipped, ...schemas.skipped],
    trees: wantsTrees ? collectTrees(sources) : [],
  };
  return {
    baseline,
    tables: collectTables(withSchemas, onBase),
    debug: await collectDebug(sources, specs, request, baseline),
  };
}
