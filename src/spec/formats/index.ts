import { AGENT_PLANS } from './agent-plans.js';
import { backlog } from './backlog.js';
import { bmad } from './bmad.js';
import { conductor } from './conductor.js';
import { design } from './design.js';
import type { Format } from './format.js';
import { gsdDebug } from './gsd-debug.js';
import { gsdPlan } from './gsd-plan.js';
import { kiro } from './kiro.js';
import { openSpec } from './openspec.js';
import { specKit } from './spec-kit.js';
import { superpowers } from './superpowers.js';
import { taskMaster } from './task-master.js';
import { trellis } from './trellis.js';

/** Of several that guess at a path the first has it, so the loosest comes last. */
export const FORMATS: readonly Format[] = [
  ...AGENT_PLANS,
  backlog,
  bmad,
  conductor,
  gsdDebug,
  gsdPlan,
  kiro,
  openSpec,
  specKit,
  superpowers,
  taskMaster,
  trellis,
  design,
];
