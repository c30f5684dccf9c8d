import { runInNewContext } from 'node:vm';
import * as z from 'zod/mini';
import { messageOf } from '../../core/errors.js';
import type { PathTest } from '../../core/globs.js';
import type { Tool } from '../../core/ports/model.js';
import { counted, firstOf } from '../../core/wording.js';
import type { ModelFiles } from './files.js';
import { BadCall, clipped, defineTool, fitting, resolvePath, scopeOf, textInput } from './tool.js';

const MAX_LINES = 120;
/** So that one file does not hide the others. */
const MAX_LINES_OF_A_FILE = 8;
const MAX_LINE_LENGTH = 240;
const MAX_MATCHING_MS = 5000;

const TOO_SLOW = 'The search took too long. Simplify `pattern`, or narrow `path` or `glob`.';

function compile(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch (error) {
    throw new BadCall(
      `${messageOf(error)}. Give a JavaScript regular expression, with a backslash before each of ( [ { . * + ? that stands for itself.`,
    );
  }
}

/** A pattern can take for ever on one line, and only a script's timeout interrupts it. */
function withinTime(limitMs: number): <Result>(work: () => Result) => Result {
  let leftMs = limitMs;
  return <Result>(work: () => Result): Result => {
    const timed = (): Result => {
      const started = Date.now();
      const result = work();
      leftMs -= Date.now() - started;
      return result;
    };
    try {
      return runInNewContext('timed()', { timed }, { timeout: Math.max(leftMs, 1) }) as Result;
    } catch {
      throw new BadCall(TOO_SLOW);
    }
  };
}

function matchesIn(path: string, text: string, pattern: RegExp, limit: number): string[] {
  const matches = text.split(/\r?\n/).flatMap((line, index) => {
    const at = line.search(pattern);
    return at < 0 ? [] : `${path}:${index + 1}: ${clipped(line, MAX_LINE_LENGTH, at).trim()}`;
  });
  return firstOf(matches, limit, (rest) => `${path}: [${counted(rest, 'more line')}]`);
}

async function search(
  files: ModelFiles,
  pattern: RegExp,
  { within, perFile }: { within: PathTest; perFile: number },
): Promise<string> {
  const timed = withinTime(MAX_MATCHING_MS);
  const lines: string[] = [];
  let unread = 0;
  for await (const batch of files.scan(within)) {
    unread += batch.unread;
    for (const [path, text] of timed(() => batch.texts.filter(([, it]) => pattern.test(it)))) {
      // Matched again once it is redacted, or a series of searches could spell out a secret.
      const shown = files.redacted(path, text);
      lines.push(...timed(() => matchesIn(path, shown, pattern, perFile)));
      if (lines.length <= MAX_LINES) continue;
      const first = fitting(lines.slice(0, MAX_LINES));
      return [...first, '[More lines match. Narrow `pattern`, `path` or `glob`.]'].join('\n');
    }
  }
  const gap = `\n[${counted(unread, 'file')} not searched: too large, or may hold credentials.]`;
  return (lines.join('\n') || 'No line matches.') + (unread > 0 ? gap : '');
}

export function searchTool(files: ModelFiles): Tool {
  const about = {
    name: 'search',
    description:
      "Finds the lines of the repository's text files that match a regular expression, as `path:line: text`. Source files come first.",
    input: {
      pattern: textInput('A JavaScript regular expression, matched within one line.'),
      path: z.optional(textInput('Only this file or folder.')),
      glob: z.optional(textInput('Only the files that match, such as `*.py`.')),
      ignore_case: z.optional(z.boolean()),
    },
  };
  return defineTool(about, async ({ pattern, path = '', glob, ignore_case }) => {
    if (pattern === '') throw new BadCall('`pattern` is empty. To see file names, use `list`.');
    const scope = await resolvePath(files, path);
    return search(files, compile(pattern, ignore_case ? 'im' : 'm'), {
      within: scopeOf(scope, glob),
      perFile: files.snapshot.entries.has(scope) ? MAX_LINES : MAX_LINES_OF_A_FILE,
    });
  });
}
