import { groupBy } from '../../core/group.js';
import { fencesOf } from '../markdown/fences.js';

// OpenSpec reads these files line by line, not as Markdown. The patterns follow its version 1.13.
const SECTION = /^##\s+(.+)/;
const HEADER = /^###\s*Requirement:(.+)/i;
const BULLETED_HEADER = /^\s*[-*+]\s*`?###\s*Requirement:(.+)/;
const RENAME = /^[\s*+-]*(FROM|TO):\s*`?###\s*Requirement:(.+)/;
const SCENARIO = /^####\s+(?:Scenario:)?(.*)/i;
const HEADING = /^#{1,4}\s/;
const DELTA_TITLE = /^(ADDED|MODIFIED|REMOVED|RENAMED) REQUIREMENTS$/i;
const MAIN_TITLE = /^REQUIREMENTS$/i;

export interface Requirement {
  name: string;
  line: number;
  /** The whole block, with its header. */
  text: string;
  scenarios: string[];
  /** One of its scenarios is more than a heading. */
  hasSteps: boolean;
}

export type Operation =
  | ({ section: 'ADDED' | 'MODIFIED' } & Requirement)
  | { section: 'REMOVED'; name: string; line: number }
  | { section: 'RENAMED'; name: string; line: number; newName: string };

/** A line that OpenSpec cannot make sense of where it stands. */
export interface Stray {
  kind: 'half a rename' | 'outside' | 'delta heading' | 'repeated';
  name: string;
  line: number;
}

interface DeltaLine {
  line: number;
  text: string;
  /** Empty within a fence, where nothing is a header. */
  markup: string;
}

function linesOf(text: string): DeltaLine[] {
  const texts = text.split(/\r\n?|\n/);
  const lines = texts.map((it, at) => ({ line: at + 1, text: it, markup: it }));
  for (const [first, { endLine }] of fencesOf(texts, 1)) {
    for (const line of lines.slice(first - 1, endLine)) line.markup = '';
  }
  return lines;
}

/** A heading may be closed with its own marks. */
function plainName(name: string): string {
  return name
    .trim()
    .replace(/(?<=[ \t])#+$/, '')
    .trim();
}

/** Each line that matches, with what the pattern captures and the lines up to the next match. */
function splitAt(
  pattern: RegExp,
  lines: DeltaLine[],
): { name: string; line: number; lines: DeltaLine[] }[] {
  const parts: ReturnType<typeof splitAt> = [];
  for (const line of lines) {
    const name = pattern.exec(line.markup)?.[1];
    if (name !== undefined) parts.push({ name: plainName(name), line: line.line, lines: [] });
    parts.at(-1)?.lines.push(line);
  }
  return parts;
}

function sectionsOf(lines: DeltaLine[], title: RegExp): DeltaLine[][] {
  return splitAt(SECTION, lines).flatMap((it) => (title.test(it.name) ? [it.lines] : []));
}

function hasBody([, ...rest]: DeltaLine[]): boolean {
  const first = rest.find(({ text }) => text.trim() !== '');
  return first !== undefined && !HEADING.test(first.markup);
}

function requirementsIn(section: DeltaLine[]): Requirement[] {
  return splitAt(HEADER, section).map(({ name, line, lines }) => ({
    name,
    line,
    text: lines
      .map(({ text }) => text)
      .join('\n')
      .trim(),
    scenarios: splitAt(SCENARIO, lines).map((scenario) => scenario.name),
    hasSteps: splitAt(SCENARIO, lines).some((scenario) => hasBody(scenario.lines)),
  }));
}

function unquoted(name: string): string {
  return plainName(name.trim().replace(/`$/, ''));
}

function removalsIn(section: DeltaLine[]): Operation[] {
  return section.flatMap(({ line, markup }) => {
    const [bulleted, plain] = [BULLETED_HEADER, HEADER].map((it) => it.exec(markup)?.[1]);
    const name = bulleted === undefined ? plain && plainName(plain) : unquoted(bulleted);
    return name === undefined ? [] : { section: 'REMOVED', name, line };
  });
}

function renamesIn(section: DeltaLine[]): (Operation | Stray)[] {
  const sides = section.flatMap(({ line, markup }) => {
    const [, side, name = ''] = RENAME.exec(markup) ?? [];
    return side ? { side, name: unquoted(name), line } : [];
  });
  return sides.flatMap(({ side, name, line }, index): Operation | Stray | [] => {
    const [previous, next] = [sides[index - 1], sides[index + 1]];
    if (side === 'FROM' && next?.side === 'TO')
      return { section: 'RENAMED', name, line, newName: next.name };
    return side === 'TO' && previous?.side === 'FROM' ? [] : { kind: 'half a rename', name, line };
  });
}

function requirementsOutside(lines: DeltaLine[], sections: DeltaLine[][]): Stray[] {
  const inside = new Set(sections.flat());
  return splitAt(
    HEADER,
    lines.filter((it) => !inside.has(it)),
  ).map(({ name, line }) => ({ kind: 'outside', name, line }));
}

/** The requirements of a main spec, by name. */
export function readRequirements(text: string): Map<string, Requirement> {
  const [section = []] = sectionsOf(linesOf(text), MAIN_TITLE);
  return new Map(requirementsIn(section).map((it) => [it.name, it]));
}

/** The operations of a delta, in the order in which archiving applies them. */
export function readDelta(text: string): Operation[] {
  const lines = linesOf(text);
  const under = (kind: Operation['section']): DeltaLine[][] =>
    sectionsOf(lines, new RegExp(`^${kind} REQUIREMENTS$`, 'i'));
  const blocks = (section: 'ADDED' | 'MODIFIED'): Operation[] =>
    under(section)
      .flatMap(requirementsIn)
      .map((it) => ({ section, ...it }));
  return [
    ...under('RENAMED')
      .flatMap(renamesIn)
      .filter((it) => 'section' in it),
    ...under('REMOVED').flatMap(removalsIn),
    ...blocks('MODIFIED'),
    ...blocks('ADDED'),
  ];
}

/** What archiving a delta stops at, or passes over. */
export function straysInDelta(text: string): Stray[] {
  const lines = linesOf(text);
  const renames = sectionsOf(lines, /^RENAMED REQUIREMENTS$/i).flatMap(renamesIn);
  return [
    ...renames.filter((it) => 'kind' in it),
    ...requirementsOutside(lines, sectionsOf(lines, DELTA_TITLE)),
  ];
}

/** The first line for which OpenSpec applies no delta to a main spec. */
export function strayInMainSpec(text: string): Stray | undefined {
  const lines = linesOf(text);
  const [section = []] = sectionsOf(lines, MAIN_TITLE);
  const headings = splitAt(SECTION, lines).filter(({ name }) => DELTA_TITLE.test(name));
  const repeats = [...groupBy(splitAt(HEADER, section), ({ name }) => name).values()];
  const strays: Stray[] = [
    ...headings.map(({ name, line }): Stray => ({ kind: 'delta heading', name, line })),
    ...requirementsOutside(lines, [section]),
    ...repeats.flatMap(([, it]): Stray[] =>
      it ? [{ kind: 'repeated', name: it.name, line: it.line }] : [],
    ),
  ];
  return strays.sort((one, other) => one.line - other.line)[0];
}
