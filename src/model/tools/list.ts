import * as z from 'zod/mini';
import type { Tool } from '../../core/ports/model.js';
import type { ModelFiles } from './files.js';
import { defineTool, fitting, resolvePath, scopeOf, textInput } from './tool.js';

const MAX_ENTRIES = 500;

/** A folder has no count of its files, or any new file would outdate the review. */
function childrenOf(folder: string, paths: readonly string[]): string[] {
  const start = folder === '' ? 0 : folder.length + 1;
  const childOf = (path: string): string => path.slice(0, path.indexOf('/', start) + 1) || path;
  return [...new Set(paths.map(childOf))];
}

export function listTool(files: ModelFiles): Tool {
  const about = {
    name: 'list',
    description:
      'Lists the files and folders in a folder of the repository or, given `glob`, the matching files at any depth.',
    input: {
      path: z.optional(textInput("A folder, from the repository's root. By default the root.")),
      glob: z.optional(textInput('Such as `*.sql` or `*Order*`.')),
    },
  };
  return defineTool(about, async ({ path = '', glob }) => {
    const folder = await resolvePath(files, path);
    const paths = files.snapshot.entries.keys().filter(scopeOf(folder, glob));
    const all = (glob ? paths : childrenOf(folder, paths)).sort();
    const shown = fitting(all.slice(0, MAX_ENTRIES));
    const more = `[${all.length - shown.length} more. Narrow \`path\` or \`glob\`.]`;
    const lines = [...shown, ...(shown.length < all.length ? [more] : [])];
    return files.redact(lines.join('\n')) || 'No file matches.';
  });
}
