import type { CodeFiles } from '../../code/files.js';
import type { Declared } from '../../code/lookup.js';
import { mayBe } from './declares.js';
import type { Effects } from './effects.js';
import type { SpecLine } from './table.js';

/** A diff may show a long list of parameters without the name before it. */
export async function editsParameters(
  { path, definition: { line, signature } }: Declared,
  effects: Effects,
  files: CodeFiles,
): Promise<SpecLine | undefined> {
  const lines = ((await files.text(path)) ?? '').split('\n');
  const below = lines.slice(line, line + (signature?.parameters.length ?? 0) + 1);
  const own = new Set(
    below
      .map((it) => it.trim())
      .filter((it) => it.endsWith(',') && signature?.parameters.some(({ name }) => it.includes(name))),
  );
  return effects.proposes(
    (listing) =>
      listing.files.some((file) => mayBe(file, path)) &&
      listing.text.split('\n').some((it) => own.has(it.trim())),
  );
}

/** A plan's code declares the function anew, so it may return something else. */
export async function rewritesFunction(
  callee: Declared,
  effects: Effects,
  files: CodeFiles,
): Promise<SpecLine | undefined> {
  const { path, definition } = callee;
  if (!effects.writes(path)) return undefined;
  const declared = await effects.declares(definition.name, { paths: [path], isChanged: true });
  return declared ?? editsParameters(callee, effects, files);
}
