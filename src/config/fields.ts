import { posix } from 'node:path';
import * as z from 'zod/mini';
import { messageOf } from '../core/errors.js';
import { isCredentials } from '../core/file-kinds.js';
import { compilePattern } from '../core/pattern.js';

const OUTSIDE = /^(\/|~|[a-z]:|\.\.(\/|$)|\.git(\/|$))/i;

/** A separator, or a space between the end of one glob and the start of another. */
const SECOND_GLOB = /[,;|\n]|(\*|\*\.\w+|\/) +\S*[/*]|\.md +\S/;

function holdsTwoGlobs(text: string): boolean {
  // Inside brackets, a comma or a bar belongs to the glob.
  return SECOND_GLOB.test(text.replace(/\{.*?\}+|\(.*?\)+|\[.*?\]/g, 'x'));
}

function tidyPath(typed: string): string {
  const path = typed
    .trim()
    // A backslash separates folders, except where it escapes a bracket.
    .replace(/\\(?![[\]()])/g, '/')
    // In a workflow's `paths`, `docs/**.md` reaches into folders.
    .replace(/(?<=^!?|\/)\*\*(?=\.)/g, '**/*')
    .replace(/\{.*?\}/g, (choices) => choices.replace(/, +/g, ','));
  return path.startsWith('!') ? `!${posix.normalize(path.slice(1))}` : posix.normalize(path);
}

/** Text that is matched exactly, so that curly quotes or a wrong encoding would match nothing. */
export const word = z.string().check(
  z.minLength(1, 'must not be empty'),
  z.refine((text) => !/^[“”‘’„]|[“”‘’]$/.test(text), 'has curly quotes; use straight ones (")'),
  z.refine((text) => !text.includes('\uFFFD'), 'is not UTF-8; save the file as UTF-8'),
);

export const glob = word.check(
  z.overwrite(tidyPath),
  z.refine(
    (path) => !OUTSIDE.test(path.replace(/^!/, '')),
    'is outside the repository; give a path from its root',
  ),
  z.refine(
    (path) => !holdsTwoGlobs(path),
    'looks like several paths; give each its own entry in the list (a comma in a name is `[,]`)',
  ),
  z.refine(
    (path) => !/^!?\^|\$$/.test(path),
    'looks like a regular expression; write a glob, such as `docs/**/*.md`',
  ),
);

/** An entry that ends in a plain name may mean a folder, so it also matches `contents` in it. */
export function globList(contents = '**'): z.ZodMiniArray<typeof glob> {
  const withFolder = (entry: string): string[] =>
    /(\*[^/]*|\/|\.md)$/.test(entry)
      ? [entry]
      : [entry, posix.join(entry, entry.startsWith('!') ? '**' : contents)];
  return z.array(glob).check(z.overwrite((entries: string[]) => entries.flatMap(withFolder)));
}

export const readablePath = glob.check(
  z.refine(
    (path) => !isCredentials(path),
    'is a credentials file, and those are never read; remove it',
  ),
);

const argument = z
  .union([word, z.literal('')], 'must be text')
  .check(
    z.refine(
      (text) => !/[;|\r\n]|&&/.test(text),
      'must not hold `;`, `&&`, `|` or a line break, since no shell runs it; put the steps in a script',
    ),
  );

export const command = z
  .array(argument, 'must be a list of arguments, such as ["npm", "run", "build"]')
  .check(z.minLength(1, 'must name a program'));

export const pattern = word.check(
  z.superRefine((text: string, context) => {
    try {
      compilePattern(text);
    } catch (error) {
      context.addIssue(`is not a regular expression (${messageOf(error)})`);
    }
  }),
);

export function integer(min: number, max: number): z.ZodMiniNumberFormat {
  return z.int(`must be a whole number from ${min} to ${max}`).check(z.gte(min), z.lte(max));
}
