import { type AlignVerb, commandLine } from '../alignment/command.js';
import type { Entry, Ledger, Origin } from '../alignment/ledger.js';
import { type AlignmentIssue, openBlockers } from '../alignment/verdict.js';
import type { Settings } from '../config/settings.js';
import { type Concern, concernId } from '../core/concern.js';
import { markdownBlock, markdownText } from '../core/escape.js';
import { shortened } from '../core/wording.js';
import { headline, iconOf } from './headline.js';
import { RESOLUTION_WORDS } from './markdown.js';
import {
  blockerList,
  faultOf,
  fitted,
  foldedList,
  type Layout,
  paragraphs,
  titleLine,
} from './markdown-concerns.js';
import { progressSection } from './progress.js';
import { relatedList } from './related.js';
import type { Report } from './schema.js';

interface CommentView {
  report: Report;
  concerns: readonly Concern[];
  ledger: Ledger;
  settings: Settings;
  repositoryUrl: string;
  /** The pull request's page. */
  url: string;
}

const MAX_COPIED_IDS = 4;

const LOSSES = {
  deleted: 'The comment that recorded earlier decisions was deleted',
  unreadable: 'The ledger in this comment was unreadable',
};

/** The visible part of the bot's comment. */
export function renderComment(view: CommentView, maxBytes: number): string {
  const { report, concerns, ledger } = view;
  const blockers = openBlockers(concerns, report.alignment_issues);
  const blocking = new Set(blockers.map(faultOf));
  const warnings = concerns.filter((it) => it.severity === 'WARN' && !blocking.has(faultOf(it)));
  const marked = concerns.filter((it) => it.severity === 'INFO' && it.ignoredInline);
  const notes = concerns.filter((it) => it.severity === 'INFO' && !it.ignoredInline);
  const filesUrl = `${view.repositoryUrl}/blob/${ledger.head.commit}`;
  return fitted(maxBytes, (detail) => {
    const layout = { ...detail, filesUrl };
    return paragraphs(
      `## ${iconOf(report)} Pre-Gauntlet: ${headline(report)}`,
      ...notices(view),
      blockerList(blockers, layout),
      foldedList('warning', warnings, layout, { open: blockers.length === 0 }),
      progressSection(report, layout),
      relatedList(report, layout),
      foldedList('ignored reference', marked, layout),
      foldedList('note', notes, layout),
      decisions(view, layout),
      blockers.length > 0 && commands(blockers, view.settings),
    );
  });
}

function notices({ report, ledger, settings, url }: CommentView): (string | false | null)[] {
  const { aborted } = ledger.head;
  return [
    settings.mode === 'advisory' &&
      report.status !== 'COMPLETE' &&
      'The check is advisory, so nothing here holds the merge.',
    aborted &&
      `Stopped ${attribution(aborted, url)}. Push, or comment \`/align check\`, to resume.`,
    ledger.lost &&
      `> [!WARNING]\n> ${LOSSES[ledger.lost]}, so those decisions were lost. Give again the commands that still apply.`,
  ];
}

/** The commands that can settle these blockers, each in a block with its own copy button. */
function commands(blockers: Concern[], settings: Settings): string {
  const ackable = blockers.filter(({ drift }) => drift?.fileExists);
  const isBaseBroken = blockers.some(
    ({ category, location }) => ['BUILD', 'SCHEMA'].includes(category) && !location,
  );
  const others = settings.allow_self_override ? '' : ', not the author';
  const who = `(needs ${settings.override_permission} access${others})`;
  const option = (when: string, verb: AlignVerb, named: Concern[] = []): string => {
    // With ids, a command that is copied from an old page cannot cover a newer blocker.
    const ids = named.length <= MAX_COPIED_IDS ? named.map(({ id }) => id) : [];
    return `${when}:\n\n${markdownBlock(commandLine(verb, ids), 'text')}`;
  };
  return paragraphs(
    '---',
    '**Push a fix, or comment here in the conversation.** Commands in a review are not read.',
    blockers.some(({ drift }) => drift) && option('I edited the spec to match', 'update'),
    ackable.length > 0 &&
      option(`I read the change and the spec still holds ${who}`, 'ack', ackable),
    isBaseBroken && option('It is fixed on base, so check again', 'fix'),
    option(`Merge anyway ${who}`, 'ignore', blockers),
    '<sub>A reason may follow on the same line. `/align help` lists every command.</sub>',
  );
}

function attribution({ by, at, comment }: Origin, url: string): string {
  return `by ${markdownText(by)} on [${at.slice(0, 10)}](${url}#issuecomment-${comment})`;
}

function decision(entry: Entry, issue: AlignmentIssue, url: string, layout: Layout): string[] {
  if (!issue.resolution) return [];
  const line = titleLine({ id: issue.concern_id, title: entry.title }, layout);
  const verdict = `${line}: **${RESOLUTION_WORDS[issue.resolution]}**`;
  if (issue.resolution === 'FIX_CODE' && !entry.gone) {
    return [`${verdict} by this pull request, since its merge with base passes`];
  }
  const waiver = entry.waiver?.resolution === issue.resolution ? entry.waiver : null;
  const origin = waiver ?? entry.repair;
  if (!origin || layout.title === 0) return [verdict];
  const reason = markdownText(shortened(waiver?.reason ?? '', layout.title));
  return [`${verdict} ${attribution(origin, url)}${reason && `: “${reason}”`}`];
}

function decisions({ report, ledger, url }: CommentView, layout: Layout): string {
  const lines = report.alignment_issues.flatMap((issue) => {
    const entry = ledger.entries.find(({ hash }) => concernId(hash) === issue.concern_id);
    return entry ? decision(entry, issue, url, layout) : [];
  });
  const canUndo = ledger.entries.some(({ waiver, gone }) => waiver && !gone);
  if (lines.length === 0) return '';
  return paragraphs(
    '### Decisions',
    lines.join('\n'),
    canUndo && '<sub>`/align undo` withdraws an `ack` or an `ignore`.</sub>',
  );
}
