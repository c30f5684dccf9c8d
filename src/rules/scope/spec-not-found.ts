import { foldersAbove } from '../../core/paths.js';
import { nearSpelling } from '../../core/spelling.js';
import type { Rule } from '../rule.js';

export const specNotFound: Rule = {
  name: 'SPEC_NOT_FOUND',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: "The description's `Spec:` line names a spec that the repository lacks.",
    description:
      'The pull request then follows no spec, and nothing holds it to the one that was meant. Editing the description starts no run: push, or comment `/align check`.',
    wrong: 'Spec: docs/plans/crat.md',
    right: 'Spec: docs/plans/cart.md',
  },
  check({ absent, merged, reader }) {
    if (absent.length === 0) return [];
    const specs = merged.entries.keys().filter((path) => reader.isSpec(path));
    const places = [...specs, ...specs.flatMap(foldersAbove).map((folder) => folder.slice(0, -1))];
    return absent.map((path) => {
      const near = places.find((it) => it.endsWith(`/${path}`)) ?? nearSpelling(path, places);
      return {
        subject: path,
        title: `There is no spec at \`${path}\``,
        message: 'The description names it after `Spec:`, so the work was not checked against it.',
        remedy: near
          ? `Write \`Spec: ${near}\`, if that is the one.`
          : "Give the spec's path from the repository's root.",
        suggestion: near,
      };
    });
  },
};
