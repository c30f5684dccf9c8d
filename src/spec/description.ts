import { posix } from 'node:path';
import { ownLines } from '../core/own-lines.js';

const SPEC_LINE = /^(?:- )?[*_]{0,2}spec[*_]{0,2}:[*_]{0,2}(.+)/i;

/** The paths on the `Spec: PATH` lines of a pull request's description or a commit's message. */
export function namedSpecs(description: string): string[] {
  if (!/spec/i.test(description)) return [];
  const paths = ownLines(description).flatMap((line) => {
    const rest = SPEC_LINE.exec(line)?.[1]?.trim() ?? '';
    // In code or as a link's label, else up to the extension, else the first word.
    const path = /^[[`]{1,2}([^`\]]+)|^(.*?\.(?:md|mdx|markdown))\b|^(\S+)/i
      .exec(rest)
      ?.slice(1)
      .join('');
    if (!path || path.includes('://') || !/[./\\]\w/.test(path)) return [];
    return posix.normalize(path.replaceAll('\\', '/')).replace(/^\/|\/$/g, '');
  });
  return [...new Set(paths)];
}
