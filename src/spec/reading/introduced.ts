import { lazy } from '../../core/once.js';
import type { Passage, Snippet, SpecDocument } from '../spec.js';
import { eachLineOf } from '../steps.js';

/** "add a `seed` script", "create the table `carts`" */
const ANNOUNCEMENT =
  /\b(?:(?:add|creat|introduc|defin)(?:e?[sd]?|ing)|new):?(?:[ *`"']{1,5}(?:an?|the|new|npm|pnpm|yarn|bun|make|run|package|script|target|table|column|called|named)\b:?){0,6}[ *`"']{1,5}(\w(?:[\w:.-]{0,80}\w)?)/gi;
const ADDS =
  /\b(add|creat|introduc|defin|regist|renam|install)|\bnew\b|追加|作成|新規|添加|新增|추가/i;
const HOLDER = /\b(scripts?|targets?|package\.json|makefile)\b|スクリプト|脚本|스크립트/i;
/** `"seed": "…"` in JSON, `seed:` in a makefile, and `npm pkg set scripts.seed=…`. */
const DEFINITION =
  /"([\w:-]{1,80})"\s{0,9}:|^[+ ]{0,9}([\w-]{1,80}) ?:|\bscripts\.([\w:-]{1,80})/gm;
const INSTALL = /\b(?:npm|pnpm|yarn|bun) (?:add|install|i) ([^\n&;`]{1,300})/g;
/** An order to copy or scaffold a project, or into a folder. In "the Bootstrap library" it is a noun. */
const BRINGS_IN_PROJECT =
  /(?:^\W{0,9}(?:\w{0,4}\d[^a-z]{1,9})?|[.,:;] |\b(?:and|then|will|we|by|to|git) )(?:(copy|copying|clone|cloning|vendor|vendoring|lift|scaffold|bootstrap)\b.{0,60}(\b(project|repo|repository|codebase|library|upstream)\b|\b(to|into|under|in) `?[\w./-]{1,80}\/(?![\w.]))|(import|initiali[sz]e) (\S{1,40} ){0,4}(project|repo|repository|codebase)\b)/im;

/** "Two repos", "the plugin repo (`acme/plugin`)". */
const OTHER_REPOSITORY =
  /\b(two|three|both|other|another|separate|sibling|companion) (repos?|repositories)\b|\brepo(sitory)? \(?`[\w.-]+\/[\w-]+`/i;

interface Line {
  text: string;
  line: number;
}

function matchesOf(pattern: RegExp, lines: readonly Line[]): Line[] {
  return lines.flatMap(({ text, line }) =>
    Array.from(text.matchAll(pattern), (it) => ({ text: it.slice(1).join(''), line })),
  );
}

function byName(names: readonly Line[]): Map<string, number> {
  return new Map(names.map(({ text, line }) => [text, line]));
}

function announcesScripts({ text }: Line): boolean {
  return ADDS.test(text) && HOLDER.test(text);
}

/** The entries and the block under a label such as "New make targets:". */
function listedAsNew(passages: readonly Passage[], blocks: readonly Snippet[]): Line[] {
  let isListed = false;
  const entries = passages.filter(({ text, line }) => {
    const isEntry = isListed && /^\W{0,3}`/.test(text);
    isListed = isEntry || announcesScripts({ text, line }) || (isListed && text.includes(' | '));
    return isEntry;
  });
  return [
    ...entries,
    ...blocks.filter(({ lead }) => lead.length < 80 && /\bnew\b/i.test(lead) && HOLDER.test(lead)),
  ];
}

/** What a document brings about besides files. `ordered` are the names that its orders add. */
export function introductionsOf(
  { passages, snippets }: Pick<SpecDocument, 'passages' | 'snippets'>,
  ordered: readonly Line[],
): Pick<SpecDocument, 'newNames' | 'newScripts' | 'bringsInProject' | 'spansRepositories'> {
  const blocks = snippets.filter(({ form }) => form !== 'span');
  const lines = [...passages, ...blocks].flatMap(eachLineOf);
  const announced = matchesOf(ANNOUNCEMENT, lines);
  const newScripts = lazy(() => {
    const additions = [...lines.filter(announcesScripts), ...listedAsNew(passages, blocks)];
    // A list of new scripts, in any language, gives each name alone and the file nearby.
    const listsNames =
      additions.length > 0 || lines.some(({ text }) => /package\.json|makefile/i.test(text));
    return byName([
      ...announced,
      ...matchesOf(DEFINITION, lines),
      ...matchesOf(/(\w(?:[\w:-]{0,80}\w)?)/g, [...additions, ...matchesOf(INSTALL, lines)]),
      ...(listsNames ? snippets : []),
    ]);
  });
  return {
    newNames: byName([...ordered, ...announced]),
    newScripts,
    spansRepositories: passages.some(({ text }) => OTHER_REPOSITORY.test(text)),
    bringsInProject: passages.some(
      ({ mood, text }) => mood !== 'hypothetical' && BRINGS_IN_PROJECT.test(text),
    ),
  };
}
