import type { Git } from '../../src/integrations/git/run.js';
import { readObjects } from './contents.js';
import type { Language } from './languages.js';

const LOCK_FILE = /\.(lock|sum|snap|lockb)$|-lock\.|\.lock\./;
const PROSE = /\.(mdx?|rst|adoc)$/;

export interface NewFile {
  path: string;
  code: string;
}

/** What a commit does, told as a plan would. */
export interface Work {
  /** The source files that it adds. */
  added: NewFile[];
  /** A step for each other file. */
  otherSteps: string[];
}

function fenced(tag: string, code: string): string {
  const longest = Math.max(2, ...(code.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longest + 1);
  return `${fence}${tag}\n${code.trimEnd()}\n${fence}\n`;
}

async function stepFor(git: Git, commit: string, status: string, path: string): Promise<string> {
  const step = `- ${status === 'A' ? 'Create' : 'Modify'}: \`${path}\`\n`;
  if (LOCK_FILE.test(path) || PROSE.test(path)) return step;
  const diff = (await git(['diff', '--no-ext-diff', `${commit}^`, commit, '--', path])).toString();
  const hunks = diff.split('\n').slice(diff.split('\n').findIndex((it) => it.startsWith('@@')));
  return hunks.length < 2 ? step : `${step}\n${fenced('diff', hunks.join('\n'))}`;
}

export async function workOf(git: Git, commit: string, { extension }: Language): Promise<Work> {
  const listed = await git(['diff-tree', '-r', '--name-status', '--no-commit-id', commit]);
  const changes = listed
    .toString()
    .trim()
    .split('\n')
    .map((line) => ({ status: line.slice(0, 1), path: line.slice(2) }));
  const added = changes.filter(({ status, path }) => status === 'A' && extension.test(path));
  const texts = await readObjects(
    git,
    added.map(({ path }) => `${commit}:${path}`),
  );
  const others = changes.filter((it) => !added.includes(it));
  return {
    added: added.map(({ path }, index) => ({
      path,
      code: (texts[index] ?? '').replaceAll('\r\n', '\n'),
    })),
    otherSteps: await Promise.all(others.map((it) => stepFor(git, commit, it.status, it.path))),
  };
}

export function planOf({ added, otherSteps }: Work, { tag }: Language): string {
  const steps = [
    ...otherSteps,
    ...added.map(({ path, code }) => `- Create: \`${path}\`\n\n${fenced(tag(path), code)}`),
  ];
  // One task, since a commit does not say in which order its files came to be.
  return `# Implementation plan\n\n### Task 1\n\n**Files:**\n\n${steps.join('\n')}`;
}
