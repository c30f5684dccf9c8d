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

/** Of several that guess at a path the first has it, so the loosest comes last. */
export const FORMATS: readonly Format[] = [
  bmad,
  conductor,
  gsdDebug,
  gsdPlan,
  kiro,
  openSpec,
  specKit,
  superpowers,
  design,
];
