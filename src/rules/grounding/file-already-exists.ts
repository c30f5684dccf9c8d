import type { Context } from '../../facts/context.js';
import { mayBe } from '../../facts/effects/declares.js';
import { type Effects, effectsOf, isOfFeature } from '../../facts/effects/effects.js';
import { isMerge } from '../../facts/specs/anchor.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import type { Reference } from '../../repo/reference.js';
import { createsFile, isMeant } from '../../spec/steps.js';
import { quotedLine } from '../evidence.js';
import { eachSpec, type Rule } from '../rule.js';

/** With this many, and most, of its new files on base, a plan came after its code. */
const AFTER_ITS_CODE = 4;

export const fileAlreadyExists: Rule = {
  name: 'FILE_ALREADY_EXISTS',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: 'The spec creates a file that base already has.',
    description:
      'An added, unticked line says to create a file that is on base. Whoever follows the spec may overwrite it. Creating something *in* a file raises nothing, nor does a file that the spec first deletes or moves away. When base has four or more of the new files, and most of them, one warning stands for all.',
    wrong: '- [ ] Create `src/auth/session.ts`',
    right: '- [ ] Add `refresh()` to `src/auth/session.ts`',
  },
  check: eachSpec((spec, context) => {
    const created = createdFiles(spec, context.ask(effectsOf));
    const existing = [...created].filter(([path]) => context.base.entries.has(path));
    const isAfterItsCode = existing.length >= AFTER_ITS_CODE && existing.length * 2 > created.size;
    const others = isAfterItsCode
      ? ` It also has ${existing.length - 1} more of the spec's new files, so the work may be done already.`
      : '';
    return existing.slice(0, isAfterItsCode ? 1 : undefined).map(([path, at]) => ({
      // Git splices two such files together, so it matters even once the work is done.
      ...(isAddedTwice(path, context)
        ? { line: at.line, evidence: [quotedLine(spec.document, at.line)] }
        : { at }),
      path,
      cause: path,
      subject: path,
      title: `\`${path}\` already exists`,
      message: `The spec creates \`${path}\`, but base already has that file.${others}`,
      remedy: 'Say that the file is modified, choose another name, or tick the task if it is done.',
    }));
  }),
};

/** The branch wrote a file of its own at that path, whether or not it has merged base's since. */
function isAddedTwice(path: string, { position, base }: Context): boolean {
  const own = position.branchHistory
    .flatMap((commit) => (isMerge(commit) ? [] : commit.changes))
    .concat(position.branchChanges)
    .filter((change) => change.path === path);
  const onBase = base.entries.get(path)?.id;
  return own.some(({ before }) => !before) && own.every(({ after }) => after?.id !== onBase);
}

/** The files that added, unticked lines create, each with the first such line. */
function createdFiles(spec: CheckedSpec, effects: Effects): Map<string, Reference> {
  const { document, references, addedLines } = spec;
  const created = new Map<string, Reference>();
  const removed = effects
    .rows('file')
    .filter((it) => it.does === 'removes' && isOfFeature(it, spec));
  for (const reference of references.filter((it) => createsFile(it) && isMeant(it))) {
    const { targetPath: path, line } = reference;
    if (path === null || path === document.path || !addedLines.has(line)) continue;
    if (!created.has(path) && !removed.some(({ name }) => mayBe(name, path)))
      created.set(path, reference);
  }
  return created;
}
