import { type Format, inSameFolder } from './format.js';

const PRDS = '.taskmaster/docs/*prd*.{md,txt}';

/** The task files are what Task Master writes out of its `tasks.json`. */
export const taskMaster: Format = {
  specs: [PRDS, '.taskmaster/tasks/task_*.{md,txt}'],
  onlyWarns: true,
  nests: true,
  docTypes: { prd: [`**/${PRDS}`] },
  standsAlone: true,
  siblingTest: inSameFolder,
};
