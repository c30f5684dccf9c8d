import { isDeepStrictEqual } from 'node:util';
import type { Cache } from '../core/cache.js';
import { sha256 } from '../core/digest.js';
import { countsAsWork, holdsDeclarations } from '../core/file-kinds.js';
import type { Grammars } from '../core/ports/grammars.js';
import { wholeWord } from '../core/words.js';
import type { Snapshot } from '../repo/snapshot.js';
import { ANY_NAME, type CodeFiles, codeFiles, MAX_SEARCHED_FILES } from './files.js';
import { followerIn } from './follow/index.js';
import type { Scope } from './follow/search.js';
import type { Target } from './follow/target.js';
import type { KnownLanguage } from './languages/index.js';
import type { Declared, Lookup, MissingLink } from './lookup.js';
import type { Definition, Import, SourceWithUses, Use } from './model.js';
import { readFragment } from './read.js';
import { type Skip, tooMany } from './skip.js';

/** A word that more files hold is too common to be worth parsing them all for. */
const MAX_PARSED_HOLDERS = 40;

const UNREAD: SourceWithUses = {
  definitions: [],
  imports: [],
  doubtful: 'any',
  uses: [],
  locals: new Set(),
};

/** What the code of one snapshot declares. Nothing is read or loaded until it is asked for. */
export interface CodeIndex {
  files: CodeFiles;
  /** Reads a code block, or the text of a file whose uses are wanted too. */
  read(text: string, language: KnownLanguage): Promise<SourceWithUses>;
  /** What an import or a use means. */
  follow(what: Import | Use, scope: Scope): Promise<Lookup<Target>>;
  /** Whether a file of code, queries or settings has the word; null if there are too many. `likely` are read first. */
  holds(name: string, likely: readonly string[]): Promise<boolean | null>;
  /** The definitions and members with this name. Null if they cannot all be listed. */
  declarations(name: string): Promise<Declared[] | null>;
}

/** Definitions and their members, each member with its `owner`. */
export function withTheirMembers(definitions: readonly Definition[]): Definition[] {
  return definitions.flatMap((definition) => {
    const { name, shape, kind, value } = definition;
    const inline = kind !== 'function' && value?.kind === 'inline' ? value.shape : undefined;
    const members = (shape ?? inline)?.members ?? [];
    return [definition, ...withTheirMembers(members.map((it) => ({ ...it, owner: name })))];
  });
}

/** Whether the member of this name is called, at the end of a chain or inside it. */
function isCalledIn(what: Import | Use, name: string): boolean {
  let isCalled = 'role' in what && what.role === 'call';
  for (let link = what.reference; 'of' in link; link = link.of) {
    if (link.kind === 'member' && link.name === name && isCalled) return true;
    isCalled = link.kind === 'result';
  }
  return false;
}

/** Whether the spec's code makes one of the module's files pass on a module that it does not today, or compute its names. */
async function mayBePassedOn(
  lack: MissingLink,
  { planned }: Scope,
  files: CodeFiles,
): Promise<boolean> {
  const paths = lack.kind === 'export' ? [...lack.module.files, ...lack.passedOn] : [];
  const added = await Promise.all(
    paths.map(async (path) => {
      const code = planned?.others.get(path);
      if (code?.definitions('__getattr__').some(({ owner }) => !owner)) return true;
      const proposed = code?.passesOn ?? [];
      const today = proposed.length > 0 ? ((await files.source(path))?.imports ?? []) : [];
      return proposed.some(
        (it) => !today.some(({ as, reference }) => as === '*' && isDeepStrictEqual(it, reference)),
      );
    }),
  );
  return added.includes(true);
}

function declaringNames(files: CodeFiles): string[] {
  return files.paths().filter(holdsDeclarations);
}

export function indexCode(
  snapshot: Snapshot,
  grammars: Grammars,
  cache: Cache,
  skip: Skip = () => undefined,
): CodeIndex {
  const files = codeFiles(snapshot, grammars, cache, skip);
  const follow = followerIn(files);
  return {
    files,
    async read(text, { language, grammar }) {
      const { patterns } = language;
      if (patterns) {
        const read = (): SourceWithUses => ({
          ...patterns.declarationsIn(text),
          ...patterns.usesIn(text),
        });
        return cache(`${language.name} block ${sha256(text)}`, text.length, read);
      }
      const parser = await files.parser({ language, grammar });
      if (!parser) return UNREAD;
      return cache(`${grammar} block ${sha256(text)}`, text.length, () =>
        readFragment(text, { language, parser }),
      );
    },

    async follow(what, scope) {
      const answer = await follow(what.reference, scope);
      if (!('absent' in answer) || !['export', 'member'].includes(answer.absent.kind))
        return answer;
      if (await mayBePassedOn(answer.absent, scope, files))
        return { unknown: 'the spec passes on a module there' };
      const isCalled = isCalledIn(what, answer.absent.name);
      const why = await scope.language.whyUnseen?.(answer.absent, { scope, files, isCalled });
      return why === undefined ? answer : { unknown: why };
    },

    async holds(name, likely) {
      const word = wholeWord(name);
      const isIn = async (paths: readonly string[]): Promise<boolean> =>
        (await Promise.all(paths.map((path) => files.text(path)))).some((it) =>
          word.test(it ?? ''),
        );
      if (await isIn(likely.filter(countsAsWork))) return true;
      const holders = await files.search(word);
      if (holders?.length !== 0) return holders && true;
      const others = files.derived(declaringNames);
      if (others.length <= MAX_SEARCHED_FILES) return isIn(others);
      skip(...tooMany(ANY_NAME, MAX_SEARCHED_FILES, 'files of queries and settings'));
      return null;
    },

    async declarations(name) {
      const paths = await files.quiet().search(wholeWord(name));
      if (!paths || paths.length > MAX_PARSED_HOLDERS) return null;
      const sources = await Promise.all(paths.map((path) => files.quiet().source(path)));
      return paths.flatMap((path, index) =>
        withTheirMembers(sources[index]?.definitions ?? [])
          .filter((definition) => definition.name === name)
          .map((definition) => ({ path, definition })),
      );
    },
  };
}
