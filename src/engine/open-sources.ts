import type { InspectionRequest } from './inspection.js';
import type { Sources } from './sources.js';
import type { SpecReader } from '../spec/spec.js';
import { collectPosition } from '../collectors/position.js';
import { overlay, snapshotAt } from '../repo/snapshot.js';
import { withUncommitted } from '../repo/uncommitted.js';

export async function openSources(
  request: InspectionRequest,
  reader: SpecReader,
): Promise<Sources> {
  const { settings, repository, grammars } = request;
  const [base, committed] = await Promise.all([
    snapshotAt(repository, request.base.commit),
    collectPosition(request),
    // Started early; `withUncommitted` gets the same answer.
    request.workingTree?.uncommitted(),
  ]);
  const position = await withUncommitted(committed, request, reader);
  const merged = overlay(request, base, position.branchChanges);
  return { settings, repository, grammars, reader, position, base, merged };
}
