import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { SETTINGS_PATHS } from '../../config/paths.js';
import { isProse } from '../../core/file-kinds.js';
import { once } from '../../core/once.js';
import { createDiscovery } from '../../spec/discovery.js';
import { topAbove } from '../repository-top.js';

/** Also in UTF-16, where each letter has a zero byte beside it. */
const SPECS_KEY = /s\0?p\0?e\0?c\0?s/;

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function mayListSpecs(top: string): boolean {
  const files = SETTINGS_PATHS.map((path) => join(top, path)).filter(isFile);
  return files.some((file) => SPECS_KEY.test(readFileSync(file, 'latin1')));
}

/** Leaves out the files that surely are no specs, in far less time than loading the checker takes. */
export function possibleSpecs(files: string[]): string[] {
  const [discover, listsSpecs] = [createDiscovery(), once(mayListSpecs)];
  return files
    .filter(isProse)
    .filter(isFile)
    .filter((file) => {
      const top = topAbove(file);
      if (top === undefined) return Boolean(process.env.GIT_DIR);
      const path = relative(top, join(realpathSync(dirname(file)), basename(file)));
      return listsSpecs(top) || discover(path.replaceAll(sep, '/')) !== undefined;
    });
}
