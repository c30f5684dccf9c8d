import type { Evidence, Location, ReportedConcern } from '../core/concern.js';
import { markdownBlock, markdownCode, markdownSentence } from '../core/escape.js';
import { groupBy } from '../core/group.js';
import { counted, shortened } from '../core/wording.js';

/** How much of each concern there is room for. */
export interface Layout {
  /** Characters of each piece of evidence. */
  evidence: number;
  /** How many blockers are described in full. The others get one line each. */
  described: number;
  /** Characters of a title in such a line. */
  title: number;
  /** How many warnings are listed. */
  others: number;
  /** How many notes are. They give way before anything else does. */
  notes: number;
  /** The address under which GitHub shows the head's files. */
  filesUrl?: string;
}

/** From the fullest to the shortest, which lists only the ids of blockers. */
const LAYOUTS: Layout[] = [
  { evidence: 4000, described: Infinity, title: 300, others: 200, notes: 200 },
  { evidence: 4000, described: Infinity, title: 300, others: 200, notes: 10 },
  { evidence: 4000, described: Infinity, title: 300, others: 200, notes: 0 },
  { evidence: 600, described: Infinity, title: 300, others: 50, notes: 0 },
  { evidence: 0, described: Infinity, title: 200, others: 20, notes: 0 },
  { evidence: 300, described: 10, title: 100, others: 10, notes: 0 },
  { evidence: 0, described: 1, title: 0, others: 0, notes: 0 },
];

/** More blockers than this make a list, since sections would push the commands off the screen. */
const MAX_SECTIONS = 2;
const MAX_UNFOLDED_LINES = 20;

/** The concerns that say the same about one file, in several specs or lines. */
type SameFault = [ReportedConcern, ...ReportedConcern[]];

export function faultOf({ id, rule, subject, title, location }: ReportedConcern): string {
  return location ? JSON.stringify([rule, subject, title]) : id;
}

function byFault(concerns: readonly ReportedConcern[]): SameFault[] {
  return [...groupBy(concerns, faultOf).values()] as SameFault[];
}

function distinct(texts: string[]): string[] {
  return [...new Set(texts)];
}

/** The fullest rendering that takes at most `maxBytes`. */
export function fitted(maxBytes: number, render: (layout: Layout) => string): string {
  let text = '';
  for (const layout of LAYOUTS) {
    text = render(layout);
    if (Buffer.byteLength(text) <= maxBytes) return text;
  }
  return shortened(text, Math.floor(maxBytes / 3));
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function folded(summary: string, body: string, { open = false } = {}): string {
  return `<details${open ? ' open' : ''}><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

export function tableRow(cells: string[]): string {
  // A bar ends a cell even within code.
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

export function place({ path, line }: Location, { filesUrl }: Layout, name = path): string {
  const label = markdownCode(`${name}:${line}`);
  if (!filesUrl) return label;
  const segments = path.split('/').map(encodeURIComponent).join('/');
  const target = segments.replaceAll('(', '%28').replaceAll(')', '%29');
  // Rendered Markdown has no line anchors.
  return `[${label}](${filesUrl}/${target}?plain=1#L${line})`;
}

function evidenceBlock({ source, excerpt }: Evidence, maxLength: number): string {
  const language = /^@@ /m.test(excerpt) ? 'diff' : 'text';
  return paragraphs(markdownCode(source), markdownBlock(shortened(excerpt, maxLength), language));
}

function evidenceOf(concerns: SameFault, layout: Layout, { open = false } = {}): string | false {
  const pieces = concerns.flatMap(({ evidence_refs }) => evidence_refs);
  const text = paragraphs(...distinct(pieces.map((it) => evidenceBlock(it, layout.evidence))));
  const isShort = text.split('\n').length <= MAX_UNFOLDED_LINES;
  return layout.evidence > 0 && text !== '' && folded('Evidence', text, { open: open && isShort });
}

function messageOf({ message, links = [] }: ReportedConcern): string {
  if (links.length === 0) return markdownSentence(message);
  return message
    .split(/(?<= )(https?:\/\/[\w.:/-]+)/)
    .map((part) => {
      const link = links.find(({ url }) => url === part);
      return link ? `[${link.label}](${link.url})` : markdownSentence(part);
    })
    .join('');
}

function labelsOf(concerns: SameFault, layout: Layout): string {
  const labels = concerns.flatMap(({ id, location }) => [
    ...(location ? [place(location, layout)] : []),
    `\`${id}\``,
  ]);
  return [...labels, `\`${concerns[0].rule}\``].join(' · ');
}

function adviceOf(concerns: SameFault): { message: string; remedy: string } {
  return {
    message: distinct(concerns.map(messageOf)).join('<br>'),
    remedy: distinct(concerns.map(({ remedy }) => markdownSentence(remedy))).join(' '),
  };
}

export function titleLine(concern: Pick<ReportedConcern, 'id' | 'title'>, layout: Layout): string {
  const title = layout.title > 0 ? markdownSentence(shortened(concern.title, layout.title)) : '';
  return `- \`${concern.id}\` ${title}`.trimEnd();
}

function section(blockers: SameFault, layout: Layout): string {
  const { message, remedy } = adviceOf(blockers);
  return paragraphs(
    `### ${markdownSentence(blockers[0].title)}`,
    labelsOf(blockers, layout),
    message,
    `**To do:** ${remedy}`,
    evidenceOf(blockers, layout, { open: true }),
  );
}

function listItem(concerns: SameFault, layout: Layout, advice: string): string {
  const [{ title, severity }] = concerns;
  const item = paragraphs(
    `**${markdownSentence(title).trim()}** · ${labelsOf(concerns, layout)}<br>${adviceOf(concerns).message}${advice}`,
    severity !== 'INFO' && evidenceOf(concerns, layout),
  );
  return `- ${item.replace(/\n(?!\n)/g, '\n  ')}`;
}

/** A remedy that several faults share stands once, below them. */
function list(faults: SameFault[], layout: Layout): string {
  const groups = [...groupBy(faults, (same) => adviceOf(same).remedy)];
  return paragraphs(
    ...groups.map(([remedy, group]) => {
      const isShared = group.length > 1;
      const items = group.map((it) => listItem(it, layout, isShared ? '' : `<br>To do: ${remedy}`));
      return paragraphs(items.join('\n'), isShared && `To do for these ${group.length}: ${remedy}`);
    }),
  );
}

export function blockerList(blockers: readonly ReportedConcern[], layout: Layout): string {
  const described = byFault(blockers.slice(0, layout.described));
  const lines = blockers.slice(layout.described).map((blocker) => titleLine(blocker, layout));
  return described.length + lines.length <= MAX_SECTIONS
    ? paragraphs(...described.map((same) => section(same, layout)), ...lines)
    : paragraphs(list(described, layout), lines.join('\n'));
}

/** Warnings or notes, folded under their count. */
export function foldedList(
  noun: string,
  concerns: readonly ReportedConcern[],
  layout: Layout,
  options: { open?: boolean } = {},
): string {
  if (concerns.length === 0) return '';
  const faults = byFault(concerns);
  const areNotes = concerns.every(({ severity }) => severity === 'INFO');
  const listed = byFault(concerns.slice(0, areNotes ? layout.notes : layout.others));
  const unlisted = faults.length - listed.length;
  const body = paragraphs(
    list(listed, layout),
    unlisted > 0 && `- ${unlisted} more in the report file`,
  );
  return folded(counted(faults.length, noun), body, options);
}
