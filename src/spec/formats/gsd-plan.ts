import { type Format, inSameFolder, lowerCaseName } from './format.js';

export const gsdPlan: Format = {
  specs: [
    '.planning/{,workstreams/*/}{phases,quick}/**/{*PLAN,PLAN-[0-9]*}.md',
    '.gsd/milestones/**/*PLAN.md',
  ],
  nests: true,
  archive: ['.planning/milestones/**'],
  standsAlone: true,
  siblingTest(spec) {
    const inPhase = inSameFolder(spec);
    return (path) => inPhase(path) && /plan(-\d.*)?\.md$/.test(lowerCaseName(path));
  },
};
