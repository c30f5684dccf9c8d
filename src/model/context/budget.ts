import { markdownBlock, oneLine } from '../../core/escape.js';
import type { Redact } from '../../core/redaction.js';
import { shortened } from '../../core/wording.js';

/** A piece of the repository, shown in a fence so that it reads as data. */
export interface Exhibit {
  heading: string;
  text: string;
  /** Some of it was left out before it came here. */
  isCut?: boolean;
}

export interface Section {
  /** As the report's `truncated_sections` gives it. */
  name: string;
  /** The heading and the facts, which are never cut. */
  lead: string;
  exhibits: Exhibit[];
}

/**
 * The order in which sections are cut, each down to this share of the budget. Files can be of any
 * size, so they give up most of their room before the other facts lose any.
 */
const CUTS: [name: string, share?: number][] = [
  ['context_files', 1 / 8],
  ['branch_diff', 1 / 2],
  ['referenced_files', 1 / 3],
  ['declarations', 1 / 8],
  ['related_files'],
  ['build_output'],
  ['directory_trees'],
  ['context_files'],
  ['referenced_files'],
  ['declarations'],
  ['branch_diff'],
  ['schema_contents'],
  ['git_history'],
  ['spec_text'],
];

const CUT = '\n[truncated]';
const LEFT_OUT = '[truncated: the rest is left out]\n\n';

/** With less room, an exhibit is little more than its heading. */
const MIN_EXHIBIT_CHARS = 160;

/** The greatest length that leaves the sum within `room` when each longer one is cut to it. */
function fairShare(lengths: readonly number[], room: number): number {
  let left = room;
  for (const [index, length] of lengths.toSorted((one, other) => one - other).entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return share;
    left -= length;
  }
  return Infinity;
}

/** Cuts at a line's end if one is near, so that no half of a line or of a character is left. */
function headOf(text: string, length: number): string {
  const head = text.slice(0, Math.max(length, 0));
  const lineEnd = head.lastIndexOf('\n');
  return lineEnd > length - 200 && lineEnd > 0
    ? head.slice(0, lineEnd)
    : head.replace(/[\uD800-\uDBFF]$/, '');
}

function rendered({ heading, text }: Exhibit): string {
  return `${heading}\n${markdownBlock(text)}\n\n`;
}

function renderedWithin(exhibit: Exhibit, room: number): string {
  const whole = rendered(exhibit);
  if (whole.length <= room) return whole;
  const frame = whole.length - exhibit.text.trimEnd().length;
  const textRoom = room - Math.max(frame, exhibit.heading.length + 11) - CUT.length;
  const cut = rendered({ ...exhibit, text: headOf(exhibit.text, textRoom) + CUT });
  return cut.length <= room ? cut : '';
}

/** Redacts only what could fit, and a margin, so that the later cut goes through no secret. */
function redacted({ name, lead, exhibits }: Section, maxChars: number, redact: Redact): Section {
  const lengths = exhibits.map(({ text }) => text.length);
  const share = fairShare(lengths, 2 * maxChars) + 1000;
  return {
    name,
    lead: redact(lead),
    exhibits: exhibits.map(({ heading, text }) => ({
      heading: redact(oneLine(heading)),
      text: text.length > share ? redact(headOf(text, share)) + CUT : redact(text),
    })),
  };
}

function sizeOf(exhibits: Exhibit[]): number {
  return exhibits.reduce((sum, exhibit) => sum + rendered(exhibit).length, 0);
}

/** Short exhibits stay whole and long ones share the rest. The last go if there are too many. */
function renderExhibits(exhibits: Exhibit[], room = Infinity): string {
  const kept = exhibits.slice(0, Math.floor(room / MIN_EXHIBIT_CHARS));
  const note = kept.length < exhibits.length ? LEFT_OUT : '';
  const lengths = kept.map((exhibit) => rendered(exhibit).length);
  const share = fairShare(lengths, room - note.length);
  return kept.map((exhibit) => renderedWithin(exhibit, share)).join('') + note;
}

/** The model context: redacted, and within `maxChars`. The sections that were cut are in that order. */
export function renderContext(
  whole: Section[],
  maxChars: number,
  redact: Redact,
): { context: string; truncatedSections: string[] } {
  const sections = whole.map((section) => redacted(section, maxChars, redact));
  const sizes = new Map(sections.map(({ name, exhibits }) => [name, sizeOf(exhibits)]));
  let excess = sections.reduce((sum, it) => sum + it.lead.length + sizeOf(it.exhibits), -maxChars);
  const rooms = new Map<string, number>();
  for (const [name, share = 0] of CUTS) {
    const room = rooms.get(name) ?? sizes.get(name) ?? 0;
    const taken = Math.min(excess, room - Math.max(Math.floor(maxChars * share), LEFT_OUT.length));
    if (taken <= 0) continue;
    rooms.set(name, room - taken);
    excess -= taken;
  }
  const texts = sections.map((it) => it.lead + renderExhibits(it.exhibits, rooms.get(it.name)));
  const cutBefore = whole.filter(({ exhibits }) => exhibits.some(({ isCut }) => isCut));
  return {
    context: shortened(texts.join(''), maxChars),
    truncatedSections: [...new Set([...rooms.keys(), ...cutBefore.map(({ name }) => name)])],
  };
}
