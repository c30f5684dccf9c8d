import { isSourceCode } from '../../../core/file-kinds.js';
import type { ProjectFiles } from '../project.js';
import { NOT_THE_PRODUCT } from '../schema-files.js';

const JAVASCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/;
/** What starts a Django, Laravel or Rails site, at the root or one folder down. */
const SERVER_SCRIPT = /^(?:\w[^/]*\/)?(?:manage\.py|artisan|bin\/rails)$/;

export function serverScriptsOf({ paths }: ProjectFiles): string[] {
  return paths.filter((path) => SERVER_SCRIPT.test(path) && !NOT_THE_PRODUCT.test(path));
}

/** If not, a package.json serves a front end or tooling, and its scripts prove little. */
export function isMainlyJavaScript(project: ProjectFiles): boolean {
  const sources = project.paths.filter((path) => isSourceCode(path) && !NOT_THE_PRODUCT.test(path));
  const own = sources.filter((path) => JAVASCRIPT.test(path));
  return serverScriptsOf(project).length === 0 && own.length * 2 >= sources.length;
}
