import type { Baseline } from '../../collectors/baseline/results.js';
import type { CheckedSpec } from '../../engine/change.js';
import type { DebugFacts } from './facts.js';
import { isAttachment, isCode } from '../../core/file-kinds.js';
import type { InspectionRequest } from '../../engine/inspection.js';
import { isProgram } from '../../core/paths.js';
import type { Position } from '../../collectors/position-type.js';
import type { Sources } from '../../engine/sources.js';
import type { SpecDocument } from '../../spec/spec.js';
import { frontMatterLine, frontMatterText, pinnedCommit } from '../../engine/specs/front-matter.js';
import { evidenceTime } from './evidence-time.js';
import { permittedRepro, reproduce } from './reproduce.js';

function isOpenInvestigation({ docType, finishedByStatus }: SpecDocument): boolean {
  return docType === 'debug' && !finishedByStatus;
}

/** Of untracked files only programs count, since a working tree collects all sorts. */
function changesCode({ branchChanges, workingTree }: Position): boolean {
  return (
    branchChanges.some(
      ({ status, path }) => isCode(path) && !(status === 'A' && isAttachment(path)),
    ) ||
    (workingTree?.uncommitted.some(isProgram) ?? false)
  );
}

export function wouldReproduce(document: SpecDocument, request: InspectionRequest): boolean {
  const isPermitted = 'argv' in permittedRepro(document, request.settings);
  return isOpenInvestigation(document) && isPermitted && request.mayReproduce === true;
}

export async function collectDebug(
  { repository, position }: Sources,
  specs: CheckedSpec[],
  request: InspectionRequest,
  baseline: Baseline,
): Promise<DebugFacts[]> {
  const isSetUp = baseline.builds.every(({ step }) => step !== 'setup');
  const ranOnBranchCode = baseline.ranOn === 'working-tree' && changesCode(position);
  const facts: DebugFacts[] = [];
  for (const document of specs.map((spec) => spec.document).filter(isOpenInvestigation)) {
    const written = frontMatterText(document, 'observed_commit');
    const commit = await pinnedCommit(repository, document, 'observed_commit');
    facts.push({
      spec: document.path,
      observed:
        written === undefined
          ? null
          : { written, commit, line: frontMatterLine(document, 'observed_commit') },
      reproLine: frontMatterLine(document, 'repro'),
      evidenceAt: evidenceTime(document),
      ranOnBranchCode,
      reproduction: document.frontMatter['repro']
        ? await reproduce(document, request, { isSetUp })
        : null,
    });
  }
  return facts;
}
