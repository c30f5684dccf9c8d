import type { Tool } from '../../core/ports/model.js';
import type { ModelFiles } from './files.js';
import { listTool } from './list.js';
import { readTool } from './read.js';
import { searchTool } from './search.js';

/** All that a model can do: they read the snapshot, and give only redacted text. */
export function toolsOver(files: ModelFiles): Tool[] {
  return [readTool(files), searchTool(files), listTool(files)];
}
