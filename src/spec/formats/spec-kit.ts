import { type Format, inSameFolder } from './format.js';

export const specKit: Format = {
  specs: ['specs/[0-9]*/{spec,plan,tasks}.md'],
  docTypes: { prd: ['specs/[0-9]*/spec.md'] },
  siblingTest: inSameFolder,
};
