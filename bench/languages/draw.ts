import type { Git } from '../../src/integrations/git/run.js';
import { contentsReader } from './contents.js';
import type { Language } from './languages.js';
import { planOf, workOf } from './plan.js';
import { FAULTS, sitesOf } from './plant.js';

const COMMITS_READ = 1500;
const MIN_FILES_OF_LANGUAGE = 15;
const MAX_CHANGED_FILES = 12;
const MAX_NEW_LINES = 600;
const MAX_LINES_OF_PLAN = 1500;
/** Such a commit is meant not to compile. */
const TEST_FIRST = ['--invert-grep', '--extended-regexp', '--grep=[Ff]ailing.* tests?|\\bRED\\b'];

/**
 * The newest commits, merges aside, that add source files of up to 600 lines in all, touch at most
 * twelve files, delete or rename none, make a plan of at most 1,500 lines, and have
 * both an import and a member to get wrong.
 */
export async function drawCommits(git: Git, language: Language, count: number): Promise<string[]> {
  const files = (await git(['ls-tree', '-r', '--name-only', 'HEAD'])).toString().split('\n');
  if (files.filter((it) => language.extension.test(it)).length < MIN_FILES_OF_LANGUAGE) return [];
  const log = await git([
    ...['log', '--min-parents=1', '--no-merges', '--no-renames', '--name-status'],
    ...['--format=%x00%H', `--max-count=${COMMITS_READ}`, ...TEST_FIRST],
  ]);
  const contentsOf = contentsReader(git);
  const drawn: string[] = [];
  for (const entry of log.toString().split('\0')) {
    if (drawn.length === count) break;
    const [commit = '', ...changes] = entry.split('\n').filter(Boolean);
    if (changes.length > MAX_CHANGED_FILES || !changes.every((it) => /^[AM]\t/.test(it))) continue;
    if (!changes.some((it) => it.startsWith('A') && language.extension.test(it))) continue;
    // A partial clone may lack one of its files.
    const work = await workOf(git, commit, language).catch(() => null);
    if (!work) continue;
    const { added } = work;
    if (planOf(work, language).split('\n').length > MAX_LINES_OF_PLAN) continue;
    if (added.flatMap(({ code }) => code.split('\n')).length > MAX_NEW_LINES) continue;
    const parent = await contentsOf(`${commit}^`, language);
    if (FAULTS.every((fault) => sitesOf(fault, added, language, parent).length > 0))
      drawn.push(commit);
  }
  return drawn;
}
