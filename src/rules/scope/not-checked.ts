import type { Context, Gap } from '../../facts/context.js';
import type { ReviewResult } from '../../model/review/result.js';
import { reviewOf } from '../../model/review/review.js';
import type { Rule } from '../rule.js';

function gapsInSpecs({ disabled, specs }: Context): Gap[] {
  return [
    ...disabled.map(({ path, docType }) => ({
      spec: path,
      subject: path,
      title: `\`${path}\` was not checked`,
      message: `Documents of the type \`${docType}\` are disabled.`,
      remedy: `To check it, set \`doc_type_rules.${docType}.enabled\` to true.`,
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
  ];
}

function gapsInReview({ truncatedSections }: ReviewResult): Gap[] {
  const truncation = {
    subject: 'context',
    title: "The model's context was truncated",
    message: `These parts were cut to fit: ${truncatedSections.join(', ')}.`,
    remedy: 'Raise `context_max_chars`, or list fewer `critical_paths` and `schema_files`.',
  };
  return truncatedSections.length > 0 ? [truncation] : [];
}

export const notChecked: Rule = {
  name: 'NOT_CHECKED',
  category: 'CONTEXT',
  severity: 'INFO',
  standing: 'measures',
  phase: 'last',
  docs: {
    summary: 'Something could not be checked.',
    description:
      'A pass says what it leaves out: a disabled document type, a build that did not run, a spec with no references, a truncated context, a language without symbols, a file past a limit, a manifest that does not parse.',
    wrong: 'The settings have no build_command.',
    right: 'build_command: [npm, run, build]',
  },
  async check(context) {
    const review = await context.ask(reviewOf);
    const gaps = [...gapsInSpecs(context), ...context.gaps, ...gapsInReview(review)];
    return gaps.map((gap) => ({ remedy: 'Nothing, unless you rely on this check.', ...gap }));
  },
};
