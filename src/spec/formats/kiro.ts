import { type Format, inSameFolder } from './format.js';

export const kiro: Format = {
  specs: ['{.kiro,.spec-workflow}/specs/**/{requirements,design,tasks,bugfix}.md'],
  nests: true,
  docTypes: { prd: ['**/{.kiro,.spec-workflow}/specs/**/requirements.md'] },
  siblingTest: inSameFolder,
};
