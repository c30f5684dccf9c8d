import { folderOf } from '../../core/paths.js';
import type { Format } from './format.js';

export const openSpec: Format = {
  specs: ['openspec/changes/*/{proposal,design,tasks}.md', '!openspec/changes/archive/**'],
  nests: true,
  archive: ['openspec/changes/archive/**'],
  siblingTest(spec) {
    const folder = folderOf(spec);
    return (path) => path.startsWith(folder);
  },
};
