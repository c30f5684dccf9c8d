import { localeGroupOf, readLocaleKeys } from '../../code/locales.js';
import { tooMany } from '../../code/skip.js';
import { groupBy } from '../../core/group.js';
import { fileNameOf } from '../../core/paths.js';
import { nearSpelling } from '../../core/spelling.js';
import {
  existingKeysOf,
  lineAddingKey,
  lineAddingKeys,
  translatedKeysOf,
} from '../../spec/keys.js';
import { skipOf } from '../code/repository-code.js';
import type { Context } from '../context.js';
import { type Claim, type ClaimKind, unknown } from './claim.js';
import { claimsOf } from './resolve.js';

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

/** `isInCode`: it is in a `t()`, and not called existing. */
const LOCALE_KEY: ClaimKind<Claim & { isInCode: boolean }, null> = {
  noun: 'locale key',
  async lookUp({ name }, { context }) {
    const keys = await context.ask(localeKeysOf);
    const key = name.replace(':', '.').replace(PLURAL, '');
    const [group = '', ...rest] = key.slice(name.indexOf(':') + 1).split('.');
    // Code often takes its keys from a group that it has chosen before.
    const has = (path: string): boolean =>
      keys.some((it) => it === path || it.endsWith(`.${path}`));
    if (has(key)) return { is: 'found' };
    if (!has(group)) return unknown('the translations have no such group');
    const ending = `.${[group, ...rest].slice(-2).join('.')}`;
    const [moved, another] = keys.filter((it) => it.startsWith(`${group}.`) && it.endsWith(ending));
    return { is: 'absent', lack: null, near: (another ? null : moved) ?? nearSpelling(key, keys) };
  },
  plannedBy: ({ name, isInCode }, _, { effects }) =>
    effects.search(
      (it) =>
        lineAddingKey(it, name) ??
        (isInCode ? lineAddingKeys(it, (path) => !!localeGroupOf(path)) : undefined),
    ),
};

export const localeKeys = claimsOf(LOCALE_KEY, ({ document }) => [
  ...translatedKeysOf(document).map((at) => ({ at, name: at.name, isInCode: true })),
  ...existingKeysOf(document).map((at) => ({ at, name: at.name, isInCode: false })),
]);
