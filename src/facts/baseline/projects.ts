import { posix } from 'node:path';
import type { Settings } from '../../config/settings.js';
import { matchGlobs, type PathTest } from '../../core/globs.js';
import { isUnder } from '../../core/paths.js';
import type { CheckedSpec } from '../specs/checked.js';

export type RootedProject = Settings['projects'][number];

function isAbout(root: string, { document, references }: CheckedSpec): boolean {
  return (
    isUnder(root, document.path) ||
    references.some(({ targetPath, text }) => isUnder(root, targetPath ?? text.replace(/\/$/, '')))
  );
}

/** The whole repository first. */
export function allProjects(settings: Settings): RootedProject[] {
  return [{ ...settings, root: '.' }, ...settings.projects];
}

/** The projects that one of the specs lies in or names. */
export function projectsOf(settings: Settings, specs: readonly CheckedSpec[]): RootedProject[] {
  return allProjects(settings).filter(({ root }) => specs.some((spec) => isAbout(root, spec)));
}

/** The `schema_files` entries of those projects, from the repository's root. */
export function schemaEntriesOf(settings: Settings, specs: readonly CheckedSpec[]): string[] {
  const entries = projectsOf(settings, specs).flatMap(({ root, schema_files }) =>
    schema_files.map((entry) => posix.join(root, entry).replace(/\/$/, '')),
  );
  return [...new Set(entries)];
}

/** An entry is a file, a folder or a glob. */
export function matchSchemaEntry(entry: string): PathTest {
  return entry.includes('*') ? matchGlobs([entry]) : (path) => isUnder(entry, path);
}

export function isSchemaFileOf(settings: Settings, specs: readonly CheckedSpec[]): PathTest {
  const tests = schemaEntriesOf(settings, specs).map(matchSchemaEntry);
  return (path) => tests.some((test) => test(path));
}
