import { listsDependencies, runtimeDependencies } from '../../code/dependencies.js';
import { unreadManifest } from '../../code/skip.js';
import { isTest } from '../../core/file-kinds.js';
import { textOf } from '../../core/ports/repository.js';
import { skipOf } from '../../facts/code/repository-code.js';
import { workOf } from '../../facts/work/work.js';
import { namesPackage } from '../../spec/search.js';
import { lineEvidence } from '../evidence.js';
import type { Rule } from '../rule.js';

/** As package indexes compare names. */
function namesIn(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replaceAll('_', '-')
      .match(/[\w@][\w./-]*/g) ?? []
  );
}

export const dependencyUnplanned: Rule = {
  name: 'DEPENDENCY_UNPLANNED',
  category: 'CONTEXT',
  severity: 'INFO',
  standing: 'unproven',
  docs: {
    summary: 'The pull request adds a runtime dependency that its spec does not name.',
    description:
      'It reads `package.json`, `pyproject.toml`, `requirements.txt`, `Cargo.toml` and `go.mod` when the branch carries out or follows a feature. A package is not new if any of these has it on base, and any document of the feature may name it, loosely.',
    wrong: '"dependencies": { "left-pad": "^1.3.0" }   (no document speaks of it)',
    right: 'Pad the totals with `left-pad`.',
  },
  async check({ ask, position, merged, base }) {
    const paths = position.branchChanges.map(({ path }) => path);
    const manifests = paths.filter((path) => listsDependencies(path) && !isTest(path));
    const specs = manifests.length > 0 ? (await ask(workOf)).flatMap((it) => it.specs) : [];
    if (specs.length === 0) return [];
    const documents = [...new Set(specs.flatMap((it) => [it.document, ...it.siblings]))];
    const [changed, onBase] = await Promise.all([
      merged.read(manifests),
      base.read(base.entries.keys().filter(listsDependencies)),
    ]);
    const known = new Set([...onBase.values()].flatMap((it) => namesIn(textOf(it) ?? '')));
    return [...changed].flatMap(([file, content]) => {
      const text = textOf(content) ?? '';
      const lines = text.split('\n');
      const listed = runtimeDependencies(file, text);
      if (!listed && merged.entries.has(file)) ask(skipOf)(...unreadManifest(file));
      const added = (listed ?? []).filter((name) => !known.has(namesIn(name).join()));
      return added
        .filter((name) => !documents.some((document) => namesPackage(document, name)))
        .map((name) => {
          const index = lines.findIndex((line) => namesIn(line).includes(namesIn(name).join()));
          return {
            file,
            path: file,
            line: Math.max(index + 1, 1),
            subject: name,
            title: `\`${name}\` is a new dependency that no spec names`,
            message: `The branch adds it to \`${file}\`, and no document of the feature speaks of it.`,
            remedy: 'Say in the spec why it is needed, or do without it.',
            evidence: [lineEvidence(file, index + 1, lines[index])],
          };
        });
    });
  },
};
