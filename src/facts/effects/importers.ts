import type { CodeIndex } from '../../code/code-index.js';
import { languageOf } from '../../code/languages/index.js';
import { rootOf } from '../../code/model.js';
import { flatMapAsync } from '../../core/group.js';
import { fileNameOf, folderOf, withoutExtension } from '../../core/paths.js';
import { wholeWord } from '../../core/words.js';
import { type Reference, willDelete } from '../../repo/reference.js';
import { speaksOfImporters } from '../../spec/search.js';
import { isMeant, needsFile } from '../../spec/steps.js';
import { isProposed } from '../code/open-code.js';
import { codeOf } from '../code/repository-code.js';
import type { Context } from '../context.js';
import type { CheckedSpec } from '../specs/checked.js';
import { mayBe } from './declares.js';
import { isRestored } from './deletions.js';
import { effectsOf } from './effects.js';

const NAMED_BY_FOLDER = /^(index|mod|__init__)$/;
/** A name that more files hold is too common to be worth parsing them all for. */
const MAX_PARSED = 40;

/** A file that a spec deletes, and those that import it and that no plan touches. */
export interface Orphaning {
  at: Reference;
  path: string;
  importers: string[];
}

/** The word by which an import names the file. */
function moduleNameOf(path: string): string {
  const stem = withoutExtension(fileNameOf(path));
  return NAMED_BY_FOLDER.test(stem) ? fileNameOf(folderOf(path).slice(0, -1)) : stem;
}

async function imports(importer: string, path: string, code: CodeIndex): Promise<boolean> {
  const language = languageOf(importer)?.language;
  const source = await code.files.quiet().source(importer);
  if (!language || !source) return false;
  const answers = await Promise.all(
    source.imports
      .filter(({ isOptional }) => !isOptional)
      .map((it) =>
        code.follow({ ...it, reference: rootOf(it.reference) }, { language, path: importer }),
      ),
  );
  return answers.some(
    (it) => 'found' in it && 'module' in it.found && it.found.module.files.join() === path,
  );
}

async function untouchedImporters(path: string, { ask }: Context): Promise<string[]> {
  const [code, effects] = [ask(codeOf), ask(effectsOf)];
  const language = languageOf(path)?.language;
  const holders = await code.files.search(
    wholeWord(moduleNameOf(path)),
    (it) => it !== path && languageOf(it)?.language === language,
    `what imports \`${path}\``,
  );
  const untouched = (holders ?? []).filter(
    (holder) =>
      !effects.rows('file').some(({ name }) => mayBe(holder, name)) &&
      !effects.mentions(moduleNameOf(holder)),
  );
  return flatMapAsync(untouched.slice(0, MAX_PARSED), async (holder) =>
    (await imports(holder, path, code)) ? [holder] : [],
  );
}

export async function orphaningsOf(spec: CheckedSpec, context: Context): Promise<Orphaning[]> {
  const deletions = spec.references.filter(
    (it) => willDelete(it) && needsFile(it) && isMeant(it) && languageOf(it.targetPath ?? ''),
  );
  if (deletions.length === 0 || !isProposed(spec, context)) return [];
  if (spec.feature.some(speaksOfImporters)) return [];
  return flatMapAsync(deletions, async (at) => {
    const { path } = at;
    if (path === null || isRestored(path, context)) return [];
    const importers = await untouchedImporters(path, context);
    return importers.length > 0 ? [{ at, path, importers }] : [];
  });
}
