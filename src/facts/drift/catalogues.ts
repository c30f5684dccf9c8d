import { isSourceCode, isTest } from '../../core/file-kinds.js';
import { without } from '../../core/group.js';
import { changedEntries } from './entries.js';

const LOCALE_FILE =
  /(^|\/)(_?locales?|i18n|l10n|intl|langs?|languages|translations?|messages)\/.*\.(json[c5]?|ya?ml|toml|xml|properties)$|(^|\/)(_?locales?|i18n|l10n|lang|translations?)\/(.*\/)?([a-z]{2}([-_][a-z]{2,4})?[./]|\w*localizations)|\.(arb|pot?|xliff?|xlf|xcstrings|strings(dict)?|resx|ftl)$|(^|\/)(strings\.(xml|json)|messages\w*\.properties|[a-z]{2}([-_][a-z]{2})?\.(json|ya?ml))$/i;
const LIST_FILE =
  /(^|\/)(CODEOWNERS|AUTHORS|change(log|s)\.\w+|\.\w*ignore|\.gitattributes|\.env\.\w+|_journal\.json)$|\.(snap|csv|tsv|pbxproj)$/i;

/** Over some weeks, a few texts are reworded among the many that are added. */
const ADDED_PER_TAKEN = 10;

const IMPORTS = /^(import|export|use|mod|require)$/;
const DECLARES =
  /^(class|const|def|enum|fn|func|function|impl|interface|let|struct|trait|var|=>|\()$/;

/** A file that only hands on what others define. */
function isBarrel(tokens: string[]): boolean {
  return tokens.some((it) => IMPORTS.test(it)) && !tokens.some((it) => DECLARES.test(it));
}

/** Whether the change adds to lists, in the file or as the whole of it, and does little else. */
export function addsEntries(
  path: string,
  [before, after]: [string, string],
  [old, now]: [tokensBefore: string[], tokensAfter: string[]],
): boolean {
  const taken = without(old, now).length;
  if (LOCALE_FILE.test(path) || LIST_FILE.test(path))
    return taken * ADDED_PER_TAKEN <= without(now, old).length;
  const entries = changedEntries(path, before, after);
  if (entries?.added && entries.taken * ADDED_PER_TAKEN <= entries.added) return true;
  // A file of tests is a list of them.
  return taken === 0 && isSourceCode(path) && (isTest(path) || isBarrel(now));
}
