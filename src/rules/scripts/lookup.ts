import type { Call } from '../../code/scripts/calls.js';

/** The file that should define a call's name and does not; null where the name may be defined. */
export type Lookup = (call: Call) => { path: string; defined: string[] } | null;
