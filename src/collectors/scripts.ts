import type { CheckedSpec } from '../domain/change.js';
import { textOf } from '../domain/repository.js';
import type { ScriptFacts } from '../domain/scripts.js';
import type { Sources } from '../domain/sources.js';

export async function collectScripts(sources: Sources, specs: CheckedSpec[]): Promise<ScriptFacts> {
  const calls = specs.flatMap(({ document }) =>
    document.codeSpans.flatMap(({ text, line, ticked }) => {
      const name = /^npm run (\w[\w:-]*)$/.exec(text)?.[1];
      return name && !ticked ? { spec: document.path, line, name, command: text } : [];
    }),
  );
  if (calls.length === 0) return { missing: [] };
  const path = 'package.json';
  const manifest = textOf((await sources.merged.read([path])).get(path));
  return {
    missing: calls
      .filter(({ name }) => manifest?.includes(`"${name}"`) === false)
      .map((call) => ({ ...call, kind: 'script', path, defined: [], suggestion: null })),
  };
}
