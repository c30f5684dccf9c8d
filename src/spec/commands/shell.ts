import { SHELL_PREFIX } from '../../vocabulary/commands.js';
import type { Command } from '../spec.js';

const QUOTED = String.raw`"(?:\\[^]|[^"\\])*"|'[^']*'`;
const PIECE = new RegExp(
  String.raw`(?<skipped>(?<!\S)#.*|\\\n)|(?<mark>[;&|()]+)|(?:${QUOTED}|"[^"]*"|>&|\\(?!\n)|[^\s;&|()\\])+`,
  'g',
);
const QUOTING = new RegExp(`${QUOTED}|["']`, 'g');
/** Nobody types a longer line, and reading its arguments would take quadratic time. */
const MAX_LINE_LENGTH = 2000;
const MAX_WORDS = 1000;
const REDIRECTION = /^\d?[<>]/;
const OUTPUT = /(?:^| )\d?>>? ?([\w.][\w./-]*)/;
/** What follows `&&` to report that the command before it should have failed. */
const GIVES_UP = /^(exit [1-9]|false$|\{|echo .*\b(fail|error|still|bad))/i;

export interface SimpleCommand extends Pick<Command, 'words' | 'must' | 'output'> {
  /** How many continued lines stand before it. */
  offset: number;
}

/** The words between two marks, as they are typed. */
interface Run {
  typed: string[];
  offset: number;
  /** The mark that ends it. */
  mark: string;
}

function runsOf(line: string): Run[] {
  const runs: Run[] = [];
  let offset = 0;
  for (const { 0: piece, groups } of line.matchAll(PIECE)) {
    const last = runs.at(-1);
    if (groups?.skipped) offset += Number(piece.endsWith('\n'));
    else if (groups?.mark)
      runs.push({ ...(runs.pop() ?? { typed: [], offset }), mark: (last?.mark ?? '') + piece });
    else if (last?.mark === '') last.typed.push(piece);
    else runs.push({ typed: [piece], offset, mark: '' });
  }
  return runs;
}

function unquoted(word: string): string {
  return word.replace(QUOTING, (text) =>
    text.startsWith('"') ? text.slice(1, -1).replace(/\\(["\\`])/g, '$1') : text.slice(1, -1),
  );
}

function givesUp(run: Run | undefined): boolean {
  return GIVES_UP.test(run?.typed.join(' ') ?? '');
}

/** Whether the command must pass or fail for its line to pass. Only a plain chain of `&&` shows that. */
function demandOf({ typed, mark }: Run, before?: Run, after?: Run): Command['must'] {
  const isPlain =
    /^(&&|;|\|\||)$/.test(mark) &&
    /^(&&|;|)$/.test(before?.mark ?? '') &&
    !/^(if|then|do)$/.test(typed[0] ?? '') &&
    !(mark === '&&' && givesUp(after));
  if (!isPlain) return null;
  return typed.slice(0, 2).includes('!') ? 'fail' : 'pass';
}

function wordsOf({ typed }: Run): string[] {
  const start = typed.findIndex((word) => !SHELL_PREFIX.test(word));
  const command = start === -1 ? [] : typed.slice(start, start + MAX_WORDS);
  const end = command.findIndex((word) => REDIRECTION.test(word));
  return (end === -1 ? command : command.slice(0, end)).map(unquoted);
}

/** The simple commands of a line of shell, which a backslash may continue. */
export function commandsIn(line: string): SimpleCommand[] {
  if (line.split('\n').some(({ length }) => length > MAX_LINE_LENGTH)) return [];
  const runs = runsOf(line);
  // Up to an `||` that carries on, a command may end either way.
  const lastExcused = runs.findLastIndex(
    (it, at) => it.mark.includes('||') && !givesUp(runs[at + 1]),
  );
  return runs
    .map((run, at) => ({
      words: wordsOf(run),
      output: OUTPUT.exec(run.typed.map(unquoted).join(' '))?.[1],
      offset: run.offset,
      must: at > lastExcused ? demandOf(run, runs[at - 1], runs[at + 1]) : null,
    }))
    .filter(({ words }) => words.length > 0);
}
