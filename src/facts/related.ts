import { localeGroupOf } from '../code/locales.js';
import { rankRelated, type RelatedFile } from '../code/related/rank.js';
import { namesOf, tiesOf } from '../code/related/ties.js';
import { countsAsWork, isGenerated } from '../core/file-kinds.js';
import { matchGlobs } from '../core/globs.js';
import { flatMapAsync, groupBy } from '../core/group.js';
import { willTouch } from '../repo/reference.js';
import { codeWordsOf } from '../spec/code-words.js';
import { codeOf } from './code/repository-code.js';
import { type Context, notRun } from './context.js';
import type { CheckedSpec } from './specs/checked.js';
import { progressOf } from './work/progress.js';

const MAX_RELATED = 10;
/** Each spec costs one pass over the repository's code. */
const MAX_RANKED_SPECS = 20;

/** A plan that changes most languages of a file of translations means all of them. */
function otherLanguages(changed: readonly string[], { merged }: Context): RelatedFile[] {
  return [...groupBy(changed, localeGroupOf)].flatMap(([group, planned]) => {
    if (group === null) return [];
    const all = merged.entries.keys().filter((path) => localeGroupOf(path) === group);
    const reason = `is \`${planned[0] ?? ''}\` in another language`;
    return planned.length * 2 >= all.length ? all.map((path) => ({ path, reason })) : [];
  });
}

async function relatedTo(spec: CheckedSpec, context: Context): Promise<RelatedFile[] | null> {
  const { ask, position, settings } = context;
  const { state, orders } = ask(progressOf)(spec);
  const words = codeWordsOf(spec.document);
  if (state === 'finished' || words.size === 0) return [];
  const ordered = spec.references
    .filter((it) => willTouch(it) && it.mood !== 'hypothetical')
    .flatMap(({ path }) => (path !== null && countsAsWork(path) ? path : []));
  const changed = [...new Set(ordered)];
  const { files } = ask(codeOf);
  const [sources, texts] = await Promise.all([
    files.all('related files'),
    Promise.all(changed.map(async (path) => [path, (await files.text(path)) ?? ''] as const)),
  ]);
  if (!sources) return null;
  const known = new Set([
    ...changed,
    ...[...orders, ...position.branchChanges].map((it) => it.path),
  ]);
  const isIgnored = matchGlobs(settings.ignore_paths);
  const isUnlisted = (path: string): boolean => !known.has(path) && !isIgnored(path);
  const names = namesOf(words, new Map(texts));
  const unlisted = [...sources].filter(([path]) => isUnlisted(path) && !isGenerated(path));
  return [
    ...otherLanguages(changed, context).filter(({ path }) => isUnlisted(path)),
    ...rankRelated(tiesOf(unlisted, names, changed), names),
  ].slice(0, MAX_RELATED);
}

/** The files that each spec may have forgotten, best first, by its path. No entry if none were sought. */
export async function relatedOf(context: Context): Promise<Map<string, RelatedFile[]>> {
  const { specs, settings, stage, skip } = context;
  if (stage !== 'full' || !settings.related_files) return new Map();
  if (specs.length > MAX_RANKED_SPECS) {
    skip(notRun('related files', `The branch has over ${MAX_RANKED_SPECS} specs.`));
    return new Map();
  }
  return new Map(
    await flatMapAsync(specs, async (spec) => {
      const related = await relatedTo(spec, context);
      return related ? [[spec.document.path, related] as const] : [];
    }),
  );
}
