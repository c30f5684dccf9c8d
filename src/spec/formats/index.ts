import { bmad } from './bmad.js';
import { design } from './design.js';
import type { Format } from './format.js';
import { gsdDebug } from './gsd-debug.js';
import { gsdPlan } from './gsd-plan.js';
import { kiro } from './kiro.js';
import { openSpec } from './openspec.js';
import { specKit } from './spec-kit.js';
import { superpowers } from './superpowers.js';

export const FORMATS: readonly Format[] = [
  bmad,
  design,
  gsdDebug,
  gsdPlan,
  kiro,
  openSpec,
  specKit,
  superpowers,
];
