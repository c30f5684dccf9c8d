import { type Format, inSameFolder } from './format.js';

export const trellis: Format = {
  // Trellis writes the tasks that start with `00-` itself, to set a project up.
  specs: ['.trellis/tasks/*/{prd,design,implement,info}.md', '!.trellis/tasks/00-*/**'],
  onlyWarns: true,
  nests: true,
  archive: ['.trellis/tasks/archive/**'],
  siblingTest: inSameFolder,
};
