import { tooMany } from '../../code/skip.js';
import { flatMapAsync } from '../../core/group.js';
import { nearSpelling } from '../../core/spelling.js';
import { type VariableUse, variableUsesOf } from '../../spec/keys.js';
import type { Item } from '../../spec/spec.js';
import { codeOf } from '../code/repository-code.js';
import type { Context } from '../context.js';
import { type Claim, type ClaimKind, type LookedUp, unknown } from './claim.js';
import { claimsOf } from './resolve.js';

const STYLE_FILE = /\.(p?css|s[ac]ss|less|styl|html?|twig|erb|cshtml|razor)$/;
const MAX_STYLE_FILES = 2000;
const PURPOSE = 'CSS variables';
const NEAR_LINES = 5;
/** Tailwind defines these scales without a line in the repository. */
const OF_TAILWIND =
  /^--(tw-|spacing$|color-([a-z]+-\d+|white|black)$|(text|radius|shadow|blur|container|breakpoint)-(\d?x[sl]|sm|md|lg|base)$|font-(sans|serif|mono|weight)|(tracking|leading|ease|animate)-)/;

interface Variables {
  defined: Set<string>;
  /** Those that a file uses. One that is not defined mostly comes from a library or the host. */
  used: Set<string>;
  hasTailwind: boolean;
}

/** Null if the repository is too large to search. */
async function variablesOf({ ask }: Context): Promise<Variables | null> {
  const { files } = ask(codeOf);
  const paths = files.paths().filter((path) => STYLE_FILE.test(path));
  if (paths.length > MAX_STYLE_FILES) {
    files.skip(...tooMany(PURPOSE, MAX_STYLE_FILES, 'stylesheets and templates'));
    return null;
  }
  const [sources, styles] = await Promise.all([
    files.all(PURPOSE),
    flatMapAsync(paths, async (path) => [(await files.text(path)) ?? '']),
  ]);
  if (!sources) return null;
  const texts = [...styles, ...sources.values()];
  const matching = (pattern: RegExp): Set<string> =>
    new Set(texts.flatMap((text) => text.match(pattern) ?? []));
  return {
    defined: matching(/--[a-z][\w-]*(?=["':])/gi),
    used: matching(/--(?<=\(--)[a-z][\w-]*/gi),
    hasTailwind: styles.some((text) => text.includes('tailwind')),
  };
}

function familyOf(name: string): string {
  return name.split('-', 3).join('-');
}

interface VariableClaim extends Claim {
  at: VariableUse;
  /** The other words of that form on the lines around it. */
  neighbours: () => string[];
}

function lookUpAmong(
  { name, at, neighbours }: VariableClaim,
  { defined, used, hasTailwind }: Variables,
): LookedUp<null> {
  if (defined.has(name) || (hasTailwind && OF_TAILWIND.test(name))) return { is: 'found' };
  const known = [...defined];
  const endingIn = (written: string): string[] =>
    known.filter((it) => it.endsWith(written.slice(1)));
  const [longer, another] = endingIn(name);
  const family = known.filter((it) => familyOf(it) === familyOf(name));
  const [completed, ...others] = family.filter((it) => it.startsWith(name));
  const isLikeOwn = (longer ?? family[0]) !== undefined;
  if (!isLikeOwn && (name !== familyOf(name) || known.length === 0))
    return unknown("the repository never defines its prefix, so it may be a library's");
  if (!isLikeOwn && at.isBare && !neighbours().some((it) => endingIn(it).length > 0))
    return unknown('it may be a flag');
  // Short for one of the repository's own, it is a slip even where a stylesheet has made it before.
  if (used.has(name) && completed === undefined) return unknown('the code uses it already');
  const near =
    (another ? null : longer) ??
    (others.length > 0 ? null : completed) ??
    nearSpelling(name, known);
  return { is: 'absent', lack: null, near };
}

const CSS_VARIABLE: ClaimKind<VariableClaim, null> = {
  noun: 'CSS variable',
  async lookUp(claim, { context }) {
    const variables = await context.ask(variablesOf);
    return variables
      ? lookUpAmong(claim, variables)
      : unknown('there are too many files to search');
  },
  plannedBy: ({ name }, _, { effects }) => effects.find('CSS variable', 'adds', name),
};

export const cssVariables = claimsOf(CSS_VARIABLE, ({ document }) => {
  const uses = variableUsesOf(document);
  const around = ({ line }: Item): string[] =>
    uses.filter((it) => Math.abs(it.line - line) <= NEAR_LINES).map(({ name }) => name);
  return uses
    .filter(({ isClaim }) => isClaim)
    .map((at) => ({ at, name: at.name, neighbours: () => around(at) }));
});
