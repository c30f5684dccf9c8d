import type { Change } from '../../engine/change.js';
import type { Finding, Rule } from '../../engine/rule.js';

function gapsInSpecs({ disabled, absent, specs, drift }: Change): Finding[] {
  return [
    ...disabled.map(({ path, docType }) => ({
      spec: path,
      subject: path,
      title: `\`${path}\` was not checked`,
      message: `Documents of the type \`${docType}\` are disabled.`,
      remedy: `To check it, set \`doc_type_rules.${docType}.enabled\` to true.`,
    })),
    ...absent.map((path) => ({
      subject: path,
      title: `\`${path}\` was not checked`,
      message: 'The description names it after `Spec:`, but the repository has no such file.',
      remedy: "Give the spec's path from the repository's root.",
    })),
    ...specs
      .filter(({ references }) => references.length === 0)
      .map(({ document }) => ({
        spec: document.path,
        subject: 'references',
        title: 'The spec names no files',
        message: 'No references to files were found, so none could be checked.',
        remedy: 'Name the files that the work will touch.',
      })),
    ...drift.flatMap(({ spec, path, symbols, references }) =>
      symbols.kind === 'unreadable'
        ? {
            spec,
            path,
            line: references[0]?.line,
            subject: `symbols of ${path}`,
            title: `The symbols of \`${path}\` were not compared`,
            message: `The spec names symbols in this file, but ${symbols.reason}.`,
            remedy: 'Read the change yourself: the whole file counts as changed.',
          }
        : [],
    ),
  ];
}

function gapsInContext({ baseline, review }: Change): Finding[] {
  const skipped = [...baseline.skipped, ...review.skipped].map(({ what, why }) => ({
    subject: what,
    title: `Not checked: ${what}`,
    message: why,
    remedy: 'Nothing, unless you rely on this check.',
  }));
  if (review.truncatedSections.length === 0) return skipped;
  return [
    ...skipped,
    {
      subject: 'context',
      title: "The model's context was truncated",
      message: `These parts were cut to fit: ${review.truncatedSections.join(', ')}.`,
      remedy: 'Raise `context_max_chars`, or list fewer `critical_paths` and `schema_files`.',
    },
  ];
}

export const notChecked: Rule = {
  name: 'NOT_CHECKED',
  category: 'CONTEXT',
  severity: 'INFO',
  docs: {
    summary: 'Something could not be checked.',
    description:
      'A pass says what it leaves out: a disabled document type, a build that did not run, a spec with no references, a truncated context, a language without symbols.',
    wrong: 'The settings have no build_command.',
    right: 'build_command: [npm, run, build]',
  },
  check: (change) => [...gapsInSpecs(change), ...gapsInContext(change)],
};
