import { reviewOf } from '../../engine/ground-truth.js';
import type { Finding, Rule } from '../../engine/rule.js';
import type { VerifiedFinding } from '../../model/review/result.js';
import { lineEvidence } from '../evidence.js';

/** The quoted lines and not the model's words, so that a decision outlives a reworded review. */
function linesOf({ spec, path, inSpec, inCode }: VerifiedFinding): string {
  return [spec, inSpec.text, path, inCode.text].join('\n');
}

function toFinding(finding: VerifiedFinding, index: number, all: VerifiedFinding[]): Finding[] {
  const { spec, path, title, message, severity, inSpec, inCode } = finding;
  const onSameLines = all.slice(0, index).filter((other) => linesOf(other) === linesOf(finding));
  if (onSameLines.some((other) => other.title === title)) return [];
  return [
    {
      subject: path,
      path,
      spec,
      line: inSpec.line,
      title,
      message: message || title,
      remedy: `This is a model's reading. Compare the line with \`${path}:${inCode.line}\`, and correct the spec if the model is right.`,
      evidence: [
        lineEvidence(spec, inSpec.line, inSpec.text),
        lineEvidence(path, inCode.line, inCode.text),
      ],
      fingerprint: `${linesOf(finding)}\n${onSameLines.length}`,
      atMost: severity === 'BLOCKER' ? undefined : 'WARN',
    },
  ];
}

export const modelFinding: Rule = {
  name: 'MODEL_FINDING',
  category: 'CONTEXT',
  severity: 'WARN',
  phase: 'last',
  docs: {
    summary: 'The model found a conflict between the spec and the code, and its quotes are real.',
    description:
      'Needs `model`. A finding counts only if its quotes are found in the spec and in the file that it names. It blocks only where `severity` sets this rule to BLOCKER and the model rated the finding so. OFF turns the review off and keeps the debate.',
    wrong: 'Add `customer_email` to `orders`.\n\n-- db/schema.sql\n  buyer_email text not null,',
    right: 'Send the receipt to `orders.buyer_email`.',
  },
  check: async ({ ask }) => (await ask(reviewOf)).findings.flatMap(toFinding),
};
