import { isDeepStrictEqual } from 'node:util';
// Its main file loads the others in a way that no bundler follows.
import {
  applyEdits,
  findNodeAtLocation,
  modify,
  type Node,
  parse as parseJson,
  type ParseError,
  parseTree,
} from 'jsonc-parser/lib/esm/main.js';
import { parse, stringify } from 'smol-toml';
import { textDigest } from '../../../core/digest.js';
import type { Hook } from './hooks.js';

/** A file of an agent's, and what it must gain. */
export interface AgentFile {
  path: string;
  /** From its text, which is empty if there is none. Throws if that cannot be added to safely. */
  merge: (text: string) => string;
}

export type Addition = { at: string[] } &
  /** For a key that is not set. */
  (
    | { value: unknown }
    /** For a list, with the tools for which it does not call us yet. */
    | { hook: Hook }
    /** For a list that has exactly this entry. */
    | { outdated: object; current: object }
  );

/** Not after a `#`, with which the shell starts a comment. */
const CALLS_THE_HOOK = /^(?:(?!(?:^|\s)#).)*pre-gauntlet.* hook\b/m;
/** The keys under which agents keep a hook's command. */
const COMMAND_KEYS = ['command', 'bash', 'powershell'];

function callsTheHook(node: Node): boolean {
  const commands = COMMAND_KEYS.map((key) => String(findNodeAtLocation(node, [key])?.value));
  return commands.some((it) => CALLS_THE_HOOK.test(it)) || (node.children ?? []).some(callsTheHook);
}

/** Without a tool, whether it calls the hook at all. */
function callsTheHookFor(entry: Node, tool?: string): boolean {
  const matcher = String(findNodeAtLocation(entry, ['matcher'])?.value ?? '');
  const isForAll = tool === undefined || ['', '*'].includes(matcher);
  return callsTheHook(entry) && (isForAll || new RegExp(`^(?:${matcher})$`).test(tool));
}

/** Undefined if the entries leave nothing out. */
function entryBeside(entries: Node[], { tools, entry }: Hook): object | undefined {
  const isMissing = (tool?: string): boolean => !entries.some((it) => callsTheHookFor(it, tool));
  const missing = tools?.filter(isMissing);
  return (missing ? missing.length > 0 : isMissing()) ? entry(missing) : undefined;
}

/** An entry with a comment in it is the user's. */
function isExactly(text: string, { offset, length }: Node, value: object): boolean {
  const errors: ParseError[] = [];
  const read: unknown = parseJson(text.slice(offset, offset + length), errors, {
    disallowComments: true,
  });
  return errors.length === 0 && isDeepStrictEqual(read, value);
}

function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

function withAddition(text: string, addition: Addition): string {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (errors.length > 0 || root?.type !== 'object') throw new Error('it is not a JSON object');
  const { at } = addition;
  const present = findNodeAtLocation(root, at);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = {
    insertSpaces: !indent.startsWith('\t'),
    tabSize: indent.length,
    eol: lineEndOf(text),
  };
  const put = (path: (string | number)[], value: unknown): string =>
    applyEdits(text, modify(text, path, value, { formattingOptions }));
  if ('value' in addition) return present ? text : put(at, addition.value);
  if (present && present.type !== 'array') throw new Error(`\`${at.join('.')}\` is not a list`);
  const entries = present?.children ?? [];
  if ('outdated' in addition) {
    const index = entries.findIndex((entry) => isExactly(text, entry, addition.outdated));
    return index < 0 ? text : put([...at, index], addition.current);
  }
  const entry = entryBeside(entries, addition.hook);
  if (!entry) return text;
  return present ? put([...at, -1], entry) : put(at, [entry]);
}

/** Keeps the file's keys, their order, its comments and its indentation. */
export function jsonFile(path: string, additions: Addition[]): AgentFile {
  return { path, merge: (text) => additions.reduce(withAddition, text.trim() ? text : '{}\n') };
}

/** Appends a table, since writing the whole file again would lose its comments. */
export function tomlServer(path: string, server: object): AgentFile {
  return {
    path,
    merge(text) {
      if (Object.keys(parse(text).mcp_servers ?? {}).includes('pre-gauntlet')) return text;
      const table = stringify({ mcp_servers: { 'pre-gauntlet': server } }).trimEnd();
      const gap = text === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n';
      const merged = text + `${gap}${table}\n`.replaceAll('\n', lineEndOf(text));
      try {
        parse(merged);
      } catch (cause) {
        throw new Error('`mcp_servers` is an inline table, which cannot be extended', { cause });
      }
      return merged;
    },
  };
}

/** A text that is there stays, unless it is one of ours with an outdated digest. */
export function textFile(path: string, text: string, outdated: string[]): AgentFile {
  return {
    path,
    merge: (present) => (!present || outdated.includes(textDigest(present)) ? text : present),
  };
}
