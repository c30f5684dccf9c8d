import { type Format, inSameFolder } from './format.js';

export const kiro: Format = {
  specs: ['.kiro/specs/*/{requirements,design,tasks}.md'],
  docTypes: { prd: ['.kiro/specs/*/requirements.md'] },
  siblingTest: inSameFolder,
};
