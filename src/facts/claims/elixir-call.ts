import type { CodeFiles } from '../../code/files.js';
import { nearestName } from '../../code/nearest.js';
import { groupByEach } from '../../core/group.js';
import { isSameLanguage } from '../../core/languages.js';
import { wholeWord } from '../../core/words.js';
import { eachLineOf } from '../../spec/steps.js';
import { openListings } from '../code/open-code.js';
import { codeOf } from '../code/repository-code.js';
import { type Claim, type ClaimKind, unknown } from './claim.js';
import { claimsOf } from './resolve.js';

/** With two parts or more, the module's name is hardly an alias. */
const CALL = /(?<![\w.])((?:[A-Z]\w*\.)+[A-Z]\w*)\.([a-z]\w*)[?!]?[(/]/g;
const MODULE = /(?<=^defmodule )[\w.]+(?= do)/gm;
const FUNCTION = /(?<=^\s*def(?:macro|delegate)? )\w+/gm;
/** A macro may define any function. */
const HAS_MACROS = /^\s*use \w|\bunquote\(/m;

async function filesByModule(files: CodeFiles): Promise<Map<string, [string, string][]>> {
  const sources = [...((await files.all("Elixir's calls")) ?? [])];
  return groupByEach(sources, ([path, text]) => (path.endsWith('.ex') && text.match(MODULE)) || []);
}

/** Elixir spells out the module of a call, so this needs no grammar. What lacks it is a file. */
const ELIXIR_CALL: ClaimKind<Claim & { module: string }, string> = {
  noun: 'function',
  async lookUp({ module, name }, { context }) {
    const { files } = context.ask(codeOf);
    const [only, another] = (await files.derived(filesByModule)).get(module) ?? [];
    if (!only || another) return unknown('no one file defines its module');
    const [path, text] = only;
    if (wholeWord(name).test(text)) return { is: 'found', path };
    if (HAS_MACROS.test(text)) return unknown('a macro may define it');
    const near = nearestName(name, text.match(FUNCTION) ?? []);
    return { is: 'absent', lack: path, paths: [path], near };
  },
  plannedBy: (_, path, { effects }) => effects.writes(path),
};

export const elixirCalls = claimsOf(ELIXIR_CALL, (spec, context) =>
  openListings(spec, context, 'proposed', 'outlined')
    .filter(({ language }) => isSameLanguage(language, 'ex'))
    .flatMap(eachLineOf)
    .flatMap((at) =>
      Array.from(at.text.matchAll(CALL), ([, module = '', name = '']) => ({ at, module, name })),
    ),
);
