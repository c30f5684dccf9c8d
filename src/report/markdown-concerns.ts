import type { Evidence, Location, ReportedConcern } from '../core/concern.js';
import { counted, shortened } from '../core/wording.js';
import { markdownBlock, markdownCode, markdownSentence } from './escape.js';

/** How much of each concern there is room for. */
export interface Detail {
  /** Characters of each piece of evidence. */
  evidence: number;
  /** How many blockers are described; the others get a line. */
  described: number;
  /** Characters of a title in a line. */
  title: number;
  /** How many warnings, and how many notes, are listed. */
  others: number;
}

export interface Layout extends Detail {
  /** The address of the folder of the head's files, where there is one. */
  filesUrl?: string;
}

/** Most first. The last one lists only the ids of blockers. */
const DETAILS: Detail[] = [
  { evidence: 4000, described: Infinity, title: 300, others: 200 },
  { evidence: 600, described: Infinity, title: 300, others: 50 },
  { evidence: 0, described: Infinity, title: 200, others: 20 },
  { evidence: 300, described: 10, title: 100, others: 10 },
  { evidence: 0, described: 1, title: 0, others: 0 },
];

/** More blockers than this make a list, since sections would push the commands off the screen. */
const MAX_SECTIONS = 2;

/** The fullest rendering that takes at most `maxBytes`. */
export function fitted(maxBytes: number, render: (detail: Detail) => string): string {
  let text = '';
  for (const detail of DETAILS) {
    text = render(detail);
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

function place({ path, line }: Location, { filesUrl }: Layout): string {
  const label = markdownCode(`${path}:${line}`);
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

function evidenceOf(
  concern: ReportedConcern,
  layout: Layout,
  { open }: { open: boolean },
): string | false {
  const blocks = concern.evidence_refs.map((piece) => evidenceBlock(piece, layout.evidence));
  return (
    layout.evidence > 0 && blocks.length > 0 && folded('Evidence', paragraphs(...blocks), { open })
  );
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

function labelsOf({ id, rule, location }: ReportedConcern, layout: Layout): string {
  return [...(location ? [place(location, layout)] : []), `\`${id}\``, `\`${rule}\``].join(' · ');
}

export function titleLine(concern: Pick<ReportedConcern, 'id' | 'title'>, layout: Layout): string {
  const title = layout.title > 0 ? markdownSentence(shortened(concern.title, layout.title)) : '';
  return `- \`${concern.id}\` ${title}`.trimEnd();
}

function section(blocker: ReportedConcern, layout: Layout): string {
  return paragraphs(
    `### ${markdownSentence(blocker.title)}`,
    labelsOf(blocker, layout),
    messageOf(blocker),
    `**To do:** ${markdownSentence(blocker.remedy)}`,
    evidenceOf(blocker, layout, { open: true }),
  );
}

export function blockerList(blockers: readonly ReportedConcern[], layout: Layout): string {
  const described = blockers.slice(0, layout.described);
  const lines = blockers.slice(layout.described).map((blocker) => titleLine(blocker, layout));
  const render = blockers.length <= MAX_SECTIONS ? section : listItem;
  return paragraphs(...described.map((blocker) => render(blocker, layout)), lines.join('\n'));
}

function listItem(concern: ReportedConcern, layout: Layout): string {
  const title = markdownSentence(concern.title).trim();
  const advice = `${messageOf(concern)}<br>To do: ${markdownSentence(concern.remedy)}`;
  const evidence = concern.severity !== 'INFO' && evidenceOf(concern, layout, { open: false });
  const item = paragraphs(`**${title}** · ${labelsOf(concern, layout)}<br>${advice}`, evidence);
  return `- ${item.replace(/\n(?!\n)/g, '\n  ')}`;
}

/** Concerns that hold nothing, folded under their count. */
export function foldedList(
  noun: string,
  concerns: readonly ReportedConcern[],
  layout: Layout,
  options: { open?: boolean } = {},
): string {
  if (concerns.length === 0) return '';
  const items = concerns.slice(0, layout.others).map((concern) => listItem(concern, layout));
  const unlisted = concerns.length - items.length;
  if (unlisted > 0) items.push(`- ${unlisted} more in the report file`);
  return folded(counted(concerns.length, noun), items.join('\n'), options);
}
