import {
  markdownBlock,
  markdownCode,
  markdownSentence,
  oneLine,
  terminalText,
} from '../core/escape.js';
import { counted, linesWithin, shortened } from '../core/wording.js';
import { RATINGS } from '../model/debate/critique.js';
import {
  type Auction,
  blockersOf,
  type DebateOutcome,
  type Remark,
  risksOf,
  type Round,
} from '../model/debate/outcome.js';
import { folded, paragraphs } from './markdown-concerns.js';
import { usageText } from './usage.js';

const CUT_NOTICE =
  'This is cut to fit. The job summary and the output `plan-path` have the whole plan.';

const NEXT_STEPS = `Choose one:
- \`/align guide TEXT\` runs the debate again with your guidance.
- \`/align ignore I KNOW THIS WILL BREAK\` goes ahead, with the blockers as known risks.
- \`/align quit\` gives up.`;

const WHY_IT_ENDED = {
  capped: 'the limit of `max_rounds`',
  stalled: 'two of them left the same blockers',
  'out-of-time': 'the time ran out',
};

function tally({ remarks }: Round): string {
  const counts = RATINGS.flatMap((rating) => {
    const count = remarks.filter(({ severity }) => severity === rating).length;
    return count > 0 || rating === 'BLOCKER' ? counted(count, rating.toLowerCase()) : [];
  });
  return counts.join(', ');
}

export function endingText({ ending, rounds }: DebateOutcome): string {
  const after = counted(rounds.length, 'round');
  if (ending === 'approved') return `Plan approved after ${after}`;
  const left = counted(blockersOf(rounds.at(-1)).length, 'blocker');
  return `Plan not approved: ${left} left after ${after} (${WHY_IT_ENDED[ending]})`;
}

export function auctionText({ winner, reason }: Auction): string {
  return oneLine(`The Judge chose plan ${winner} of 3. ${reason}`);
}

export function roundText(round: Round, number: number): string {
  const remarks = round.remarks.map(({ severity, from, title, message }) =>
    `  ${severity} (${from}) ${oneLine(title)}\n    ${oneLine(message)}`.trimEnd(),
  );
  return terminalText([`Round ${number}: ${tally(round)}`, ...remarks].join('\n'));
}

function remarkItem({ severity, from, title, message }: Remark): string {
  return `- **${severity}** (${markdownCode(from)}) ${markdownSentence(title)}${message ? `: ${markdownSentence(message)}` : ''}`;
}

/** The plan as it is written when the user goes ahead in spite of its blockers. */
export function withKnownRisks({ plan, rounds }: DebateOutcome): string {
  const risks = risksOf(rounds).map((risk) => `- ${oneLine(risk)}\n`);
  if (risks.length === 0) return plan;
  return `${plan}\n## Known Risks\n\nThe debate ended with these blockers unresolved:\n\n${risks.join('')}`;
}

function markdownOf(outcome: DebateOutcome, share: number): string {
  const { spec, rounds, auction, plan, ending } = outcome;
  const history = rounds.flatMap((round, index) => [
    `\n**Round ${index + 1}**: ${tally(round)}\n`,
    ...round.remarks.map(remarkItem),
  ]);
  return paragraphs(
    `### ${endingText(outcome)}`,
    `For ${markdownCode(spec)}. ${auction ? markdownSentence(auctionText(auction)) : ''}`.trim(),
    linesWithin(blockersOf(rounds.at(-1)).map(remarkItem), share / 4).join('\n'),
    ending !== 'approved' && NEXT_STEPS,
    folded(
      counted(rounds.length, 'round'),
      linesWithin(history, share / 2)
        .join('\n')
        .trim(),
    ),
    folded(
      ending === 'approved' ? 'The plan' : 'The last draft',
      markdownBlock(shortened(plan, share), 'markdown'),
    ),
    share !== Infinity && CUT_NOTICE,
    `<sub>${usageText(outcome.usage)}</sub>`,
  );
}

/** The verdict, with the rounds and the plan folded, for a reply or a job summary. */
export function renderDebate(outcome: DebateOutcome, maxChars = Infinity): string {
  let markdown = markdownOf(outcome, Infinity);
  for (let share = maxChars; markdown.length > maxChars && share > 100; share *= 0.8) {
    markdown = markdownOf(outcome, Math.floor(share));
  }
  return markdown;
}
