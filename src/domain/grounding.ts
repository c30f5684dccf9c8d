import type { Reference } from './reference.js';

export interface Grounding {
  missing: { spec: string; reference: Reference }[];
}
