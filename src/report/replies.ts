import { commandLine, OVERRIDE_TOKEN, type Refusal } from '../alignment/command.js';
import type { Settings } from '../config/settings.js';
import type { Concern, ReportedConcern } from '../core/concern.js';
import {
  fenceFor,
  markdownBlock,
  markdownCode,
  markdownSentence,
  markdownText,
} from '../core/escape.js';
import type { Redact } from '../core/redaction.js';
import { shortened } from '../core/wording.js';
import { paragraphs } from './markdown-concerns.js';

const MAX_REFUSALS = 5;
const MAX_COMMAND_LENGTH = 500;

export function renderRefusals(login: string, refusals: Refusal[], redact: Redact): string {
  const opening = `The command from **${markdownText(login)}** changed nothing.`;
  const parts = refusals
    .slice(0, MAX_REFUSALS)
    .flatMap(({ reason, instead }) => [
      `${opening} ${markdownSentence(redact(reason))}`,
      instead && markdownBlock(shortened(redact(instead), MAX_COMMAND_LENGTH), 'text'),
    ]);
  return paragraphs(...parts);
}

/** Why an `update` left open the blockers that it covered. */
export function renderIdleUpdate(login: string, blockers: Concern[]): string {
  return paragraphs(
    `The \`update\` from **${markdownText(login)}** settled nothing yet.`,
    blockers.length === 0 && 'It does not cover the blockers that are open now.',
    blockers.some(({ drift }) => drift) &&
      'The spec has not been edited since the blocker was listed. Push an edit, and this `update` will count.',
    blockers.some(({ drift }) => drift?.fileExists) &&
      `If the spec holds as it is, comment \`${commandLine('ack')}\` instead.`,
    blockers.some(({ drift }) => !drift) &&
      'A blocker other than a change on base stays until the check no longer finds it. The Pre-Gauntlet comment says what to do.',
  );
}

export function renderHelp({ override_permission: permission }: Settings): string {
  const anyone = 'author, or write access';
  const deciders = `${permission} access`;
  return `| Command | What it does | Who |
| --- | --- | --- |
| \`/align fix [ids]\` | Checks again after a fix of the code | ${anyone} |
| \`/align update [ids]\` | Checks again after an edit of the spec, which settles drift | ${anyone} |
| \`/align ack [ids] [reason]\` | Settles drift: you read the change and the spec holds | ${deciders} |
| \`/align ignore [ids] ${OVERRIDE_TOKEN} [reason]\` | Overrides blockers | ${deciders} |
| \`/align undo [ids]\` | Withdraws an \`ack\` or an \`ignore\` | ${deciders} |
| \`/align quit\` | Stops the check until the next push or command | ${anyone} |
| \`/align check\` | Checks again | ${anyone} |
| \`/align plan [spec] [--auction]\` | Has a model draft a plan, and another criticise it | write access |
| \`/align guide TEXT\` | Debates the plan again, with your guidance | write access |
| \`/align help\` | Shows this table | ${anyone} |

Write a command at the start of a line, in a new comment in the conversation, not in a review. Without ids, it covers all the blockers listed so far.`;
}

export function renderNewBlock(base: string, [first, ...others]: ReportedConcern[]): string {
  const more = others.length > 0 ? `, and ${others.length} more` : '';
  const cause = first ? ` \`${first.id}\`: ${markdownSentence(first.title)}${more}.` : '';
  return `This pull request had passed, but against today's ${markdownCode(base)} it is blocked.${cause} The Pre-Gauntlet comment has the evidence and what to do; \`${commandLine('help')}\` lists the commands.`;
}

/** The line is not escaped, since a click commits it as it stands. No text can close its fence. */
export function renderSuggestion(titles: string[], line: string): string {
  const fence = fenceFor(line, 3);
  return [...titles.map(markdownSentence), `${fence}suggestion\n${line}\n${fence}`].join('\n\n');
}
