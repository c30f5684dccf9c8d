import type { Status } from '../report/schema.js';

export const EXIT_CODES: Record<Status, number> = {
  COMPLETE: 0,
  NEEDS_ALIGNMENT: 2,
  ABORTED: 3,
  CONFIG_ERROR: 4,
  INFRA_ERROR: 5,
};
