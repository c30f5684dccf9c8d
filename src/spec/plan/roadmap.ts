import { idsIn } from '../requirement-ids.js';
import { phaseKey } from './plan.js';

const PHASE_HEADING = /^#+ +(?=Phase \d)/im;

/** What GSD's `ROADMAP.md` says of a phase. */
export interface Phase {
  requirements: string[];
  /** How many plans it is to have. Null while that is open. */
  plans: number | null;
}

/** The `.planning` folder, or the workstream's, that holds a plan's phase. */
export function planningFolderOf(plan: string): string | undefined {
  return /^(.*\.planning\/(?:workstreams\/[^/]+\/)?)phases\//.exec(plan)?.[1];
}

export function readPhase(roadmap: string, phase: string): Phase | undefined {
  const [, ...sections] = roadmap.replace(/[*_]/g, '').split(PHASE_HEADING);
  const [section, another] = sections.filter((it) => phaseKey(it.slice(0, 40)) === phase);
  if (section === undefined || another !== undefined) return undefined;
  const [own = ''] = section.split(/^#/m, 1);
  const listed = /^Requirements:(.*)/im.exec(own)?.[1] ?? '';
  const plans = /^Plans: *(?:\d+\/)?(\d+)/im.exec(own)?.[1];
  // A remark beside an id mostly says that it is shared with another phase, or put off.
  const isPlain = /^[\s[\],]*$/.test(
    idsIn(listed).reduce((rest, id) => rest.replace(id, ''), listed),
  );
  return { requirements: isPlain ? idsIn(listed) : [], plans: plans ? Number(plans) : null };
}
