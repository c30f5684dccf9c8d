import * as z from 'zod/mini';
import type { Tool } from '../../core/ports/model.js';
import { counted } from '../../core/wording.js';
import { MAX_TEXT_BYTES, type ModelFiles } from './files.js';
import { BadCall, clipped, defineTool, fitting, resolvePath, textInput } from './tool.js';

const MAX_LINES = 2000;
const MAX_LINE_LENGTH = 2000;

const UNREADABLE = {
  binary: 'is not text',
  'too-large': `has over ${MAX_TEXT_BYTES / 1e6} MB`,
  withheld: 'exists, and is not shown: it may hold credentials, or is a submodule',
};

async function linesOf(files: ModelFiles, typed: string): Promise<string[]> {
  const path = await resolvePath(files, typed);
  // A link that is named like a credentials file is withheld too.
  const content = await files.content(files.snapshot.entries.has(typed) ? typed : path);
  if (!content) throw new BadCall(`\`${typed}\` is a folder. Use \`list\`.`);
  if (content.kind !== 'text') throw new BadCall(`\`${typed}\` ${UNREADABLE[content.kind]}.`);
  return files
    .redacted(path, content.text)
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
}

export function readTool(files: ModelFiles): Tool {
  const line = (description: string): z.ZodMiniOptional<z.ZodMiniNumberFormat> =>
    z.optional(z.int().check(z.describe(description)));
  const about = {
    name: 'read',
    description: 'Reads a text file of the repository. Each line comes after its number and a tab.',
    input: {
      path: textInput("From the repository's root."),
      start_line: line('The first line to show, counted from 1.'),
      end_line: line('The last line to show.'),
    },
  };
  return defineTool(about, async ({ path, start_line = 1, end_line = Infinity }) => {
    const lines = await linesOf(files, path);
    const [first, last] = [Math.max(start_line, 1), Math.min(end_line, lines.length)];
    if (first > last) {
      throw new BadCall(`That range is empty. \`${path}\` has ${counted(lines.length, 'line')}.`);
    }
    const shown = fitting(
      lines
        .slice(first - 1, Math.min(last, first - 1 + MAX_LINES))
        .map((text, index) => `${first + index}\t${clipped(text, MAX_LINE_LENGTH)}`),
    );
    const next = first + shown.length;
    const more = `[The file has ${lines.length} lines. To go on, give start_line: ${next}.]`;
    return [...shown, ...(next <= last ? [more] : [])].join('\n');
  });
}
