import type { Settings } from '../../config/settings.js';
import { isUnder } from '../../core/paths.js';
import { type Context, requirementsOf } from '../context.js';
import type { DirectoryTree } from './results.js';

function drawTree(path: string, files: readonly string[], settings: Settings): DirectoryTree {
  const root = path.replace(/\/$/, '');
  const inside = files.filter((file) => isUnder(root, file)).sort();
  const lines = new Map<string, string>();
  let truncated = false;
  for (const file of inside) {
    const names = (root === '.' || root === file ? file : file.slice(root.length + 1)).split('/');
    truncated ||= names.length > settings.tree_max_depth;
    for (const [depth, name] of names.slice(0, settings.tree_max_depth).entries()) {
      const line = `${'  '.repeat(depth)}${name}${depth < names.length - 1 ? '/' : ''}`;
      lines.set(names.slice(0, depth + 1).join('/'), line);
    }
    if (lines.size > settings.tree_max_entries) break;
  }
  return {
    path,
    tree: [...lines.values()].slice(0, settings.tree_max_entries).join('\n'),
    truncated: truncated || lines.size > settings.tree_max_entries,
  };
}

export function directoryTrees(context: Context): DirectoryTree[] {
  const { settings, merged, specs } = context;
  if (!specs.some((spec) => requirementsOf(context, spec).require_trees)) return [];
  return settings.critical_paths.map((path) => drawTree(path, merged.entries.keys(), settings));
}
