import { folderOf } from '../../core/paths.js';
import { type Format, lowerCaseName } from './format.js';

const FOLDERS = ['docs/plans/', 'docs/superpowers/plans/', 'docs/superpowers/specs/'];

function stemOf(path: string): string {
  return lowerCaseName(path).replace(/(-design|-implementation|-impl)?(-plan)?\.md$/, '');
}

export const superpowers: Format = {
  specs: FOLDERS.map((folder) => `${folder}*.md`),
  guesses: ['**/{plans,*-plans,docs/plan,docs/superpowers/specs}/**'],
  archive: FOLDERS.map((folder) => `${folder}{,tasks/}{archive,archived,completed,done}/**`),
  siblingTest(spec) {
    const stem = stemOf(spec);
    const folders = [...FOLDERS, folderOf(spec)];
    return (path) => folders.some((folder) => path.startsWith(folder)) && stemOf(path) === stem;
  },
};
