// Its main file loads the others in a way that no bundler follows.
import {
  applyEdits,
  findNodeAtLocation,
  modify,
  type Node,
  type ParseError,
  parseTree,
} from 'jsonc-parser/lib/esm/main.js';
import { parse, stringify } from 'smol-toml';

/** A file of an agent's, and what it must gain. */
export interface AgentFile {
  path: string;
  /** From its text, which is empty if there is none. Throws if that cannot be added to safely. */
  merge: (text: string) => string;
}

/** A `value` for a key that is not set, or an `item` for a list that does not call us yet. */
type Addition = { at: string[] } & ({ value: unknown } | { item: object });

/** Not after a `#`, with which the shell starts a comment. */
const CALLS_THE_HOOK = /^(?:(?!(?:^|\s)#).)*pre-gauntlet.* hook\b/m;
/** The keys under which agents keep a hook's command. */
const COMMAND_KEYS = ['command', 'bash', 'powershell'];

function callsTheHook(node: Node): boolean {
  const commands = COMMAND_KEYS.map((key) => String(findNodeAtLocation(node, [key])?.value));
  return commands.some((it) => CALLS_THE_HOOK.test(it)) || (node.children ?? []).some(callsTheHook);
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
  if (!present) return put(at, [addition.item]);
  if (present.type !== 'array') throw new Error(`\`${at.join('.')}\` is not a list`);
  return callsTheHook(present) ? text : put([...at, -1], addition.item);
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

export function newFile(path: string, text: string): AgentFile {
  return { path, merge: (present) => present || text };
}
