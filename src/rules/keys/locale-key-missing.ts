import { localeGroupOf, readLocaleKeys } from '../../code/locales.js';
import { tooMany } from '../../code/skip.js';
import { groupBy } from '../../core/group.js';
import { fileNameOf } from '../../core/paths.js';
import { nearSpelling } from '../../core/spelling.js';
import { skipOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import {
  addsKey,
  addsKeys,
  existingKeysOf,
  type KeyUse,
  translatedKeysOf,
} from '../../spec/keys.js';
import { remedyWith } from '../code/wording.js';
import { eachSpec, type Finding, type Rule } from '../rule.js';

const PURPOSE = 'locale keys';
const MAX_LOCALE_FILES = 500;
/** Of each file of translations. A key is nearly always in the English one, which comes first. */
const MAX_LANGUAGES = 3;
const ENGLISH = /[/_.]en([-_]\w+)?[/.]/;
const PLURAL = /_(zero|one|two|few|many|other|plural)$/;

/** The keys of base and of the branch, each also behind its file's name. None if a file is not JSON. */
async function localeKeysOf({ base, merged, ask }: Context): Promise<string[]> {
  const paths = [...groupBy(merged.entries.keys(), localeGroupOf)].flatMap(([group, all]) => {
    const ordered = new Set([...all.filter((path) => ENGLISH.test(path)), ...all]);
    return group === null ? [] : [...ordered].slice(0, MAX_LANGUAGES);
  });
  if (paths.length > MAX_LOCALE_FILES) {
    ask(skipOf)(...tooMany(PURPOSE, MAX_LOCALE_FILES, 'files of translations'));
    return [];
  }
  const lists = await Promise.all(
    paths.map(async (path) => {
      const [now, before] = await Promise.all([merged.text(path), base.text(path)]);
      const keys = readLocaleKeys(now)?.concat((now !== before && readLocaleKeys(before)) || []);
      const [namespace = ''] = fileNameOf(path).split('.');
      return keys?.flatMap((key) => [key, `${namespace}.${key}`]);
    }),
  );
  if (!lists.every((keys) => keys !== undefined)) {
    const unread = paths[lists.indexOf(undefined)] ?? '';
    ask(skipOf)(PURPOSE, `\`${unread}\` is not JSON of at most 2 MB.`);
    return [];
  }
  return [...new Set(lists.flat().map((key) => key.replace(PLURAL, '')))];
}

function usesOf({ document, siblings }: CheckedSpec): KeyUse[] {
  const feature = [document, ...siblings];
  const translated = translatedKeysOf(document);
  const writesLocales = (): boolean =>
    feature.some(addsKeys) ||
    feature.some(({ steps }) => steps.some((it) => it.action !== 'read' && localeGroupOf(it.text)));
  const uses = [
    ...(translated.length > 0 && writesLocales() ? [] : translated),
    ...existingKeysOf(document),
  ];
  return uses.filter(({ name }) => !feature.some((it) => addsKey(it, name)));
}

function findingOf(use: KeyUse, keys: readonly string[]): Finding[] {
  const key = use.name.replace(':', '.').replace(PLURAL, '');
  const segments = key.slice(use.name.indexOf(':') + 1).split('.');
  // Code often takes its keys from a group that it has chosen before.
  const has = (path: string): boolean => keys.some((it) => it === path || it.endsWith(`.${path}`));
  if (has(key) || !has(segments[0] ?? '')) return [];
  const ending = `.${segments.slice(-2).join('.')}`;
  const group = `${segments[0] ?? ''}.`;
  const [moved, another] = keys.filter((it) => it.startsWith(group) && it.endsWith(ending));
  const suggestion = (another ? null : moved) ?? nearSpelling(key, keys);
  return [
    {
      at: use,
      subject: use.name,
      title: `There is no locale key \`${use.name}\``,
      message: `The spec relies on \`${use.name}\`, which the files of translations do not have.`,
      remedy: remedyWith(suggestion, 'add the key in the spec'),
      suggestion,
    },
  ];
}

export const localeKeyMissing: Rule = {
  name: 'LOCALE_KEY_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'The spec relies on a locale key that the translations lack.',
    description:
      'Reads the JSON files in folders such as `locales`, `i18n` and `messages`. It looks for a ' +
      'dotted key that the prose changes or calls existing and, unless the feature adds ' +
      "translations, for each `t('group.key')` without a default text. The key's first group must exist.",
    wrong: 'Change the text of the key `cart.titel`.',
    right: 'Change the text of the key `cart.title`.',
  },
  check: eachSpec(async (spec, { ask }) => {
    const uses = usesOf(spec);
    const keys = uses.length > 0 ? await ask(localeKeysOf) : [];
    return uses.flatMap((use) => findingOf(use, keys));
  }),
};
