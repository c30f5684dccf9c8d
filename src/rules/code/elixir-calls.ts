import type { CodeFiles } from '../../code/files.js';
import { nearestName } from '../../code/nearest.js';
import { flatMapAsync, groupBy } from '../../core/group.js';
import { isSameLanguage } from '../../core/languages.js';
import { wholeWord } from '../../core/words.js';
import { openListings } from '../../facts/code/open-code.js';
import { placeIn } from '../../facts/code/proposals.js';
import { codeOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { plannedOf } from '../../facts/effects/effects.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import type { Finding } from '../rule.js';
import { remedyWith } from './wording.js';

/** With two parts or more, the module's name is hardly an alias. */
const CALL = /(?<![\w.])((?:[A-Z]\w*\.)+[A-Z]\w*)\.([a-z]\w*)[?!]?[(/]/g;
const MODULE = /^defmodule ([\w.]+) do/gm;
const FUNCTION = /(?<=^\s*def(?:macro|delegate)? )\w+/gm;
/** A macro may define any function. */
const HAS_MACROS = /^\s*use \w|\bunquote\(/m;

async function filesByModule(files: CodeFiles): Promise<Map<string, { path: string }[]>> {
  const modules = [...((await files.all("Elixir's calls")) ?? [])].flatMap(([path, text]) =>
    path.endsWith('.ex')
      ? Array.from(text.matchAll(MODULE), ([, name = '']) => ({ name, path }))
      : [],
  );
  return groupBy(modules, ({ name }) => name);
}

/** Elixir spells out the module of a call, so this needs no grammar. */
export function missingElixirFunctions(spec: CheckedSpec, context: Context): Promise<Finding[]> {
  const calls = openListings(spec, context, 'proposed', 'outlined')
    .filter(({ language }) => isSameLanguage(language, 'ex'))
    .flatMap((listing) =>
      listing.text.split('\n').flatMap((text, index) =>
        Array.from(text.matchAll(CALL), ([, module = '', name = '']) => ({
          module,
          name,
          at: placeIn(listing, index + 1),
        })),
      ),
    );
  return flatMapAsync(calls, async ({ module, name, at }) => {
    const { files } = context.ask(codeOf);
    const [{ path } = {}, another] = (await files.derived(filesByModule)).get(module) ?? [];
    if (path === undefined || another || context.ask(plannedOf)(spec).writes(path)) return [];
    const text = (await files.text(path)) ?? '';
    if (wholeWord(name).test(text) || HAS_MACROS.test(text)) return [];
    const suggestion = nearestName(name, text.match(FUNCTION) ?? []);
    return [
      {
        at,
        path,
        subject: `${module}.${name}`,
        fingerprint: path,
        title: `\`${module}\` has no function \`${name}\``,
        message: `The spec calls \`${module}.${name}\`, which \`${path}\` does not define.`,
        remedy: remedyWith(suggestion, 'add a step that adds the function'),
        suggestion,
      },
    ];
  });
}
