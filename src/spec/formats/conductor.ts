import { type Format, inSameFolder } from './format.js';

export const conductor: Format = {
  specs: ['conductor/tracks/*/{spec,plan}.md'],
  archive: ['conductor/archive/**'],
  siblingTest: inSameFolder,
};
