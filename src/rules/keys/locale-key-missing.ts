import { localeKeys } from '../../facts/claims/locale-key.js';
import { eachAbsent } from '../absent.js';
import { remedyWith } from '../wording.js';
import type { Rule } from '../rule.js';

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
  check: eachAbsent(localeKeys, ({ name }, { near }) => ({
    subject: name,
    title: `There is no locale key \`${name}\``,
    message: `The spec relies on \`${name}\`, which the files of translations do not have.`,
    remedy: remedyWith(near, 'add the key in the spec'),
  })),
};
