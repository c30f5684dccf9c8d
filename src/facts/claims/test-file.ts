import { readIncludes } from '../../code/scripts/vitest.js';
import { matchGlobs } from '../../core/globs.js';
import { fileNameOf, folderOf, foldersAbove } from '../../core/paths.js';
import { isLiteral } from '../../spec/commands/arguments.js';
import { programOf } from '../../spec/commands/launchers.js';
import { filesRunBy } from '../../spec/commands/needs.js';
import { pathsOf } from '../code/open-code.js';
import { openChecks } from '../commands/to-be-run.js';
import { type Claim, type ClaimKind, unknown } from './claim.js';
import { claimsOf } from './resolve.js';

const SETTINGS = /^vite(st)?\.(config|workspace|projects)\.\w+$/;
const OTHER_SETTINGS = /^(-[cr]|--(config|root|dir|project|workspace))\b/;

interface Includes {
  config: string;
  globs: string[];
}

/** A test file among those that Vitest's settings include. It runs no other, even by name. */
const INCLUDED_TEST: ClaimKind<Claim, Includes> = {
  noun: 'test for Vitest',
  async lookUp({ name }, { spec, context }) {
    const { merged } = context;
    const [path] = pathsOf([name], spec, context);
    const settings = foldersAbove(path ?? '')
      .flatMap((folder) => merged.index.filesIn(folder))
      .filter((it) => SETTINGS.test(fileNameOf(it)));
    // Vitest's own settings outrank Vite's.
    const own = settings.filter((it) => fileNameOf(it).startsWith('vitest'));
    const [config, another] = own.length > 0 ? own : settings;
    if (path === undefined || config === undefined || another !== undefined)
      return unknown('it is not clear which settings apply');
    const globs = readIncludes((await merged.text(config)) ?? '');
    if (!globs) return unknown(`\`${config}\` has no plain \`include\``);
    // The globs start where Vitest runs, which may be a package below its settings.
    const roots = foldersAbove(path).filter(
      (it) => it === folderOf(config) || merged.entries.has(`${it}package.json`),
    );
    return roots.map((root) => path.slice(root.length)).some(matchGlobs(globs))
      ? { is: 'found' }
      : { is: 'absent', lack: { config, globs } };
  },
  plannedBy: (_claim, _lack, { effects }) =>
    effects.rows('file').find(({ name }) => SETTINGS.test(fileNameOf(name)))?.by,
};

export const runTestFiles = claimsOf(INCLUDED_TEST, async (spec, context) =>
  (await openChecks(spec, context)).flatMap((at) => {
    if (!at.words.includes('vitest')) return [];
    const { words } = programOf(at.words);
    if (words[0] !== 'vitest' || words.some((it) => OTHER_SETTINGS.test(it))) return [];
    return filesRunBy(words)
      .filter(isLiteral)
      .map((name) => ({ at, name }));
  }),
);
