import type { Redact } from '../../core/redaction.js';
import { markdownBlock, oneLine } from '../../report/escape.js';

/** A piece of the repository, shown in a fence so that it reads as data. */
export interface Exhibit {
  heading: string;
  text: string;
}

/** Exhibits that are cut together. */
export interface Part {
  name: string;
  exhibits: Exhibit[];
}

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
  const text = headOf(
    exhibit.text,
    room - Math.max(frame, exhibit.heading.length + 11) - CUT.length,
  );
  const cut = rendered({ ...exhibit, text: text + CUT });
  return cut.length <= room ? cut : '';
}

/** Redacts only what could fit, and a margin, so that the later cut goes through no secret. */
export function redactedPart({ name, exhibits }: Part, maxChars: number, redact: Redact): Part {
  const lengths = exhibits.map(({ text }) => text.length);
  const share = fairShare(lengths, 2 * maxChars) + 1000;
  return {
    name,
    exhibits: exhibits.map(({ heading, text }) => ({
      heading: redact(oneLine(heading)),
      text: text.length > share ? redact(headOf(text, share)) + CUT : redact(text),
    })),
  };
}

export function sizeOf({ exhibits }: Part): number {
  return exhibits.reduce((sum, exhibit) => sum + rendered(exhibit).length, 0);
}

/** Short exhibits stay whole and long ones share the rest. The last go if there are too many. */
export function renderPart(part: Part, room: number): string {
  if (sizeOf(part) <= room) return part.exhibits.map(rendered).join('');
  const kept = part.exhibits.slice(0, Math.floor(room / MIN_EXHIBIT_CHARS));
  const note = kept.length < part.exhibits.length && room >= LEFT_OUT.length ? LEFT_OUT : '';
  const lengths = kept.map((exhibit) => rendered(exhibit).length);
  const share = fairShare(lengths, room - note.length);
  return kept.map((exhibit) => renderedWithin(exhibit, share)).join('') + note;
}

/** Takes `excess` characters from the parts in the order of `cuts`, each down to its floor. */
export function roomsAfter(
  cuts: readonly { part: Part; floor?: number }[],
  excess: number,
): Map<Part, number> {
  const rooms = new Map<Part, number>();
  let left = excess;
  for (const { part, floor = LEFT_OUT.length } of cuts) {
    if (left <= 0) break;
    const room = rooms.get(part) ?? sizeOf(part);
    const taken = Math.min(left, room - floor);
    if (taken <= 0) continue;
    rooms.set(part, room - taken);
    left -= taken;
  }
  return rooms;
}
