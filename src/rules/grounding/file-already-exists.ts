import type { Rule } from '../../domain/rule.js';
import { specLines } from './spec-line.js';

export const fileAlreadyExists: Rule = {
  name: 'FILE_ALREADY_EXISTS',
  category: 'CONTEXT',
  severity: 'WARN',
  grounding: true,
  docs: {
    summary: 'The spec creates a file that base already has.',
    description:
      'An added, unticked line says to create a file that is on base. Whoever follows the spec may overwrite it. Creating something *in* a file raises nothing, nor does a file that the spec first deletes or moves away.',
    wrong: '- [ ] Create `src/auth/session.ts`',
    right: '- [ ] Add `refresh()` to `src/auth/session.ts`',
  },
  check(change) {
    const quote = specLines(change);
    return change.specs.flatMap(({ document, references, addedLines }) => {
      if (document.finishedByStatus) return [];
      const vacated = new Set(
        references.filter((it) => it.intent === 'delete').map((it) => it.meant),
      );
      return references.flatMap(({ stance, meant: path, line, ticked }) => {
        if (stance !== 'create' || ticked || !addedLines.has(line) || path === null) return [];
        if (!change.files.base.has(path) || vacated.has(path) || path === document.path) return [];
        return {
          subject: path,
          spec: document.path,
          line,
          path,
          title: `\`${path}\` already exists`,
          message: `The spec creates \`${path}\`, but base already has that file.`,
          remedy:
            'Say that the file is modified, choose another name, or tick the task if it is done.',
          evidence: [quote(document.path, line)],
        };
      });
    });
  },
};
