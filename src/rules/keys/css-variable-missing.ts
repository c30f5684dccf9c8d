import { tooMany } from '../../code/skip.js';
import { flatMapAsync } from '../../core/group.js';
import { nearSpelling } from '../../core/spelling.js';
import { codeOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { newVariablesOf, type VariableUse, variableUsesOf } from '../../spec/keys.js';
import { remedyWith } from '../code/wording.js';
import { eachSpec, type Finding, type Rule } from '../rule.js';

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

function findingOf(
  use: VariableUse,
  all: VariableUse[],
  { defined, used, hasTailwind }: Variables,
): Finding[] {
  const { name } = use;
  if (defined.has(name) || (hasTailwind && OF_TAILWIND.test(name))) return [];
  const known = [...defined];
  const endingIn = (written: string): string[] =>
    known.filter((it) => it.endsWith(written.slice(1)));
  const [longer, another] = endingIn(name);
  const family = known.filter((it) => familyOf(it) === familyOf(name));
  // A prefix that the repository never defines, such as `--radix`, is a library's.
  const isOwn = longer ?? family[0] ?? (name === familyOf(name) ? known[0] : undefined);
  if (isOwn === undefined) return [];
  const isAmongVariables = all.some(
    (it) => Math.abs(it.line - use.line) <= NEAR_LINES && endingIn(it.name).length > 0,
  );
  if (use.isBare && (longer ?? family[0]) === undefined && !isAmongVariables) return [];
  const [completed, ...others] = family.filter((it) => it.startsWith(name));
  // Short for one of the repository's own, it is a slip even where a stylesheet has made it before.
  if (used.has(name) && completed === undefined) return [];
  const suggestion =
    (another ? null : longer) ??
    (others.length > 0 ? null : completed) ??
    nearSpelling(name, known);
  return [
    {
      at: use,
      subject: name,
      title: `There is no CSS variable \`${name}\``,
      message: `The spec uses \`${name}\`, which no stylesheet or source file defines.`,
      remedy: remedyWith(suggestion, 'define it in the spec'),
      suggestion,
    },
  ];
}

export const cssVariableMissing: Rule = {
  name: 'CSS_VARIABLE_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'The spec uses a CSS variable that nothing defines.',
    description:
      'Looks for `var(--name)`, and for `--name` in a sentence about tokens or colours that is like a real one or stands near one, in the ' +
      "stylesheets and source files. A variable with a fallback, one of Tailwind's, one with a " +
      'prefix that the repository never defines, and one that the spec or a sibling defines raise nothing.',
    wrong: 'gap: var(--space-s);',
    right: 'gap: var(--space-sm);',
  },
  check: eachSpec(async ({ document, siblings }, { ask }) => {
    const uses = variableUsesOf(document);
    if (!uses.some(({ isClaim }) => isClaim)) return [];
    const added = new Set([document, ...siblings].flatMap(newVariablesOf));
    const needed = uses.filter(({ name, isClaim }) => isClaim && !added.has(name));
    const variables = needed.length > 0 ? await ask(variablesOf) : null;
    return variables ? needed.flatMap((use) => findingOf(use, uses, variables)) : [];
  }),
};
