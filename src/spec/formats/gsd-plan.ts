import { type Format, inSameFolder, lowerCaseName } from './format.js';

export const gsdPlan: Format = {
  specs: ['.planning/{phases,quick}/**/*PLAN.md'],
  archive: ['.planning/milestones/**'],
  standsAlone: true,
  siblingTest(spec) {
    const inPhase = inSameFolder(spec);
    return (path) => inPhase(path) && lowerCaseName(path).endsWith('plan.md');
  },
};
