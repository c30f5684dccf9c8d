import { posix } from 'node:path';
import type { Git } from '../../src/integrations/git/run.js';
import { type Known, type Language, MANIFESTS } from './languages.js';

const VENDORED = /(^|\/)(vendor|node_modules|third_party)\//;
const NAMESPACE = /^(?:package|namespace) ([\w.\\]+)/m;
const OPENS_TYPE =
  /^[\w\s()]*\b(class|interface|struct|enum|trait|impl|record|object|mixin)\b|^(export )?type \w+ = \{/;
/** The name before the first bracket, colon or equals sign of a line. */
const DECLARED = /^[^(=:;{"'@#/*]*?(\w+)(?:<[^(]*>)?\??\s*(?:[(=;{,]|:(?!:)|$)/;
/** Such a member is first declared elsewhere: in the repository, and is counted there, or in a library. */
const OVERRIDES = /^[\w\s]*\boverride /;
const TYPE_NAME =
  /(?<=\b(?:class|interface|struct|enum|trait|record|object|mixin|type|const|va[lr]|fun|func|function|namespace) )[A-Z]\w*|^[A-Z]\w*(?= ?[=:])/gm;
const GO_METHOD = /^func \([^)]*\) (\w+)/;

export interface Contents extends Known {
  /** Every word of its source files and of their paths. */
  hasWord: (word: string) => boolean;
  hasMember: (name: string) => boolean;
  hasType: (name: string) => boolean;
}

interface FileFacts {
  words: Set<string>;
  members: Set<string>;
  types: Set<string>;
  packageName: string | undefined;
}

/** Goes by indentation: a member is what a line directly inside a type declares. */
export function membersIn(text: string, path: string): Set<string> {
  const members = new Set<string>();
  const open: { indent: number; isType: boolean }[] = [];
  const lines = text.split('\n');
  for (const [index, line] of lines.entries()) {
    const code = line.trim();
    if (!/^\w/.test(code)) continue;
    const indent = line.search(/\S/);
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const inType = path.endsWith('.go') ? /^(\w+)/ : DECLARED;
    const name = (open.at(-1)?.isType ? inType : GO_METHOD).exec(code)?.[1];
    const isOverride = OVERRIDES.test(line) || /^\s*@[Oo]verride$/.test(lines[index - 1] ?? '');
    if (name && !isOverride) members.add(name);
    open.push({ indent, isType: OPENS_TYPE.test(code) });
  }
  return members;
}

/** The capitalised names that a text declares. */
export function typesIn(text: string): Set<string> {
  return new Set(text.match(TYPE_NAME));
}

function factsOf(path: string, text: string): FileFacts {
  const manifest = MANIFESTS[posix.basename(path)];
  const namespace = path.endsWith('.go') ? undefined : NAMESPACE;
  return {
    words: new Set(`${path} ${text}`.match(/\w+/g)),
    members: manifest ? new Set() : membersIn(text, path),
    types: typesIn(text),
    packageName: (manifest ?? namespace)?.exec(text)?.[1],
  };
}

export async function readObjects(git: Git, names: readonly string[]): Promise<string[]> {
  const output = await git(['cat-file', '--batch'], { input: names.join('\n') });
  let at = 0;
  return names.map(() => {
    const start = output.indexOf('\n', at) + 1;
    const size = Number(output.toString('utf8', at, start).split(' ')[2] ?? -1);
    at = start + size + 1;
    return output.toString('utf8', start, start + size);
  });
}

/** Reads commits of one repository, and each version of a file once. */
export function contentsReader(
  git: Git,
): (commit: string, language: Language) => Promise<Contents> {
  const known = new Map<string, FileFacts>();
  return async (commit, { extension }) => {
    const listing = await git(['ls-tree', '-rz', '--format=%(objectname) %(path)', commit]);
    const entries = listing
      .toString()
      .split('\0')
      .map((entry) => ({ id: entry.slice(0, 40), path: entry.slice(41) }))
      .filter(({ path }) => extension.test(path) || posix.basename(path) in MANIFESTS)
      .filter(({ path }) => !VENDORED.test(path));
    const unread = entries.filter(({ id }) => !known.has(id));
    const texts = await readObjects(
      git,
      unread.map(({ id }) => id),
    );
    for (const [index, { id, path }] of unread.entries())
      known.set(id, factsOf(path, texts[index] ?? ''));
    const files = entries.flatMap(({ id }) => known.get(id) ?? []);
    const paths = entries.map(({ path }) => `/${path.replace(/\.\w+$/, '')}/`);
    return {
      hasPath: (path) => paths.some((it) => it.includes(`/${path}/`)),
      hasWord: (word) => files.some(({ words }) => words.has(word)),
      hasMember: (name) => files.some(({ members }) => members.has(name)),
      hasType: (name) => files.some(({ types }) => types.has(name)),
      packages: new Set(files.flatMap(({ packageName }) => packageName ?? [])),
    };
  };
}
