import { type Format, inSameFolder, lowerCaseName } from './format.js';

/** `task-4.1` is a part of `task-4`. A team may choose another word than "task". */
function parentOf(task: string): string | undefined {
  return /^[a-z]+-\d+/.exec(lowerCaseName(task))?.[0];
}

/** Backlog.md. */
export const backlog: Format = {
  specs: ['backlog/tasks/*-[0-9]*.md', '.backlog/tasks/*-[0-9]*.md'],
  onlyWarns: true,
  nests: true,
  archive: ['{,.}backlog/{completed,archive}/**'],
  standsAlone: true,
  siblingTest(spec) {
    const isTask = inSameFolder(spec);
    const parent = parentOf(spec);
    return (path) => parent !== undefined && isTask(path) && parentOf(path) === parent;
  },
};
