import { counted } from '../../core/wording.js';
import { reviewOf } from '../../model/review/review.js';
import type { Rule } from '../rule.js';

export const modelUnavailable: Rule = {
  name: 'MODEL_UNAVAILABLE',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'measures',
  severityFollows: 'MODEL_FINDING',
  phase: 'last',
  docs: {
    summary: 'A reviewer is set, but gave no usable answer.',
    description:
      'The key is missing or refused, the program of `review-with` is missing or failed, the server failed or timed out, two replies in a row were malformed or cut off, or the model did not answer within the caps of `review`. It blocks where `MODEL_FINDING` does, so that an outage passes nothing. The next run asks again.',
    wrong: 'with:\n  config: .github/pre-gauntlet.yml',
    right: 'with:\n  model-api-key: ${{ secrets.MODEL_API_KEY }}',
  },
  async check({ ask, settings: { model }, specs, request: { agent } }) {
    const { failures } = await ask(reviewOf);
    const [first] = failures;
    if (!first) return [];
    const unreviewed = specs.filter(({ document }) =>
      failures.some(({ spec }) => spec === document.path),
    );
    return [
      {
        subject: agent ?? model?.provider ?? '',
        title: `The model did not review ${counted(failures.length, 'spec')}`,
        message: first.reason,
        remedy: 'Fix the cause and check again. All other checks ran as usual.',
        evidence: failures.slice(0, 5).map(({ spec, reason }) => ({
          type: 'COMMAND_OUTPUT',
          source: `${agent ?? model?.name} on ${spec}`,
          excerpt: reason,
        })),
        // Going without a review is decided for these texts, whatever the outage says next time.
        fingerprint: unreviewed.map(({ digest }) => digest).join('\n'),
      },
    ];
  },
};
