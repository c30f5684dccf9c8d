import { posix } from 'node:path';
import * as z from 'zod/mini';
import { matchGlobs, type PathTest } from '../../core/globs.js';
import { isUnder } from '../../core/paths.js';
import type { Tool } from '../../core/ports/model.js';
import { linesWithin, shortened } from '../../core/wording.js';
import type { ModelFiles } from './files.js';

/** Of one answer. */
const MAX_ANSWER_CHARACTERS = 30_000;
const MAX_INPUT_LENGTH = 500;

/** A call that cannot be answered. Its message tells the model what to change. */
export class BadCall extends Error {}

export function textInput(description: string): z.ZodMiniString<string> {
  return z.string().check(z.maxLength(MAX_INPUT_LENGTH), z.describe(description));
}

/** Many models send null for what they leave out. */
function withoutNulls(input: unknown): unknown {
  const fields = z.record(z.string(), z.unknown()).safeParse(input).data ?? {};
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}

export function defineTool<Shape extends z.core.$ZodShape>(
  about: { name: string; description: string; input: Shape },
  answer: (input: z.output<z.ZodMiniObject<Shape>>) => string | Promise<string>,
): Tool {
  const { name, description, input } = about;
  const schema = z.object(input);
  const { properties, required } = z.toJSONSchema(schema, { io: 'input' });
  return {
    name,
    description,
    inputSchema: { type: 'object', properties, required },
    async call(given) {
      const parsed = schema.safeParse(withoutNulls(given));
      if (!parsed.success) {
        const wrong = parsed.error.issues.map(({ path }) => `\`${path.join('.')}\``).join(', ');
        return `Error: missing or invalid: ${wrong}. \`${name}\` takes ${JSON.stringify(properties)}`;
      }
      try {
        return await answer(parsed.data);
      } catch (error) {
        if (error instanceof BadCall) return `Error: ${error.message}`;
        throw error;
      }
    },
  };
}

/** A path as the model typed it, with its links followed. The root is the empty string. */
export async function resolvePath({ snapshot }: ModelFiles, typed: string): Promise<string> {
  const path = posix.normalize(`./${typed.replaceAll('\\', '/')}`).replace(/^\.\/?$|\/$/, '');
  const real = path.split('/')[0] === '..' ? null : await snapshot.realPath(path);
  if (real === null) throw new BadCall(`\`${typed}\` leads out of the repository.`);
  const { entries, index } = snapshot;
  if (real === '' || entries.has(real) || entries.startingWith(`${real}/`).length > 0) return real;
  const namesakes = index.endingIn(posix.basename(path)).slice(0, 5);
  const advice =
    namesakes.length > 0
      ? `Files of that name: ${namesakes.join(', ')}`
      : "Paths start at the repository's root. Use `list` to find one.";
  throw new BadCall(`\`${typed}\` is not in the repository. ${advice}`);
}

/** Whether a file is `scope` or lies in it, and matches the glob, at any depth. */
export function scopeOf(scope: string, glob: string | undefined): PathTest {
  const matches = glob ? matchGlobs([`**/${glob.replace(/^\.?\//, '')}`]) : () => true;
  return (path) => isUnder(scope || '.', path) && matches(path);
}

/** For redacted text. It keeps the part of a long line that starts a little before `at`. */
export function clipped(line: string, maxLength: number, at = 0): string {
  if (line.length <= maxLength) return line;
  const start = Math.max(at - Math.floor(maxLength / 3), 0);
  const rest = line.slice(start).replace(/^[\uDC00-\uDFFF]/, '');
  return `${start > 0 ? '…' : ''}${shortened(rest, maxLength)} [clipped: ${line.length} characters]`;
}

/** The first lines that fit in one answer. */
export function fitting(lines: readonly string[]): string[] {
  return linesWithin(lines, MAX_ANSWER_CHARACTERS);
}
