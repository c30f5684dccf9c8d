import { fencesOf } from '../markdown/fences.js';

// OpenSpec reads these files line by line, not as Markdown. The patterns follow its version 1.10.
const SECTION = /^##\s+(.+)/;
const HEADER = /^###\s*Requirement:(.+)/i;
const BULLETED_HEADER = /^\s*-\s*`?###\s*Requirement:(.+)/;
const RENAME = /^[\s-]*(FROM|TO):\s*`?###\s*Requirement:(.+)/;
const SCENARIO = /^####\s+(?:Scenario:)?(.*)/i;

export interface Requirement {
  name: string;
  line: number;
  /** The whole block, with its header. */
  text: string;
  scenarios: string[];
}

export type Operation =
  | ({ section: 'ADDED' | 'MODIFIED' } & Requirement)
  | { section: 'REMOVED'; name: string; line: number }
  | { section: 'RENAMED'; name: string; line: number; newName: string };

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

/** Each line that matches, with what the pattern captures and the lines up to the next match. */
function splitAt(
  pattern: RegExp,
  lines: DeltaLine[],
): { name: string; line: number; lines: DeltaLine[] }[] {
  const parts: ReturnType<typeof splitAt> = [];
  for (const line of lines) {
    const name = pattern.exec(line.markup)?.[1]?.trim();
    if (name !== undefined) parts.push({ name, line: line.line, lines: [] });
    parts.at(-1)?.lines.push(line);
  }
  return parts;
}

/** A section that is repeated replaces the earlier one. */
function sectionsOf(text: string): (title: string) => DeltaLine[] {
  const sections = splitAt(SECTION, linesOf(text));
  return (title) => sections.findLast(({ name }) => name.toUpperCase() === title)?.lines ?? [];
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
  }));
}

function unquoted(name: string): string {
  return name.trim().replace(/`$/, '').trim();
}

function removalsIn(section: DeltaLine[]): Operation[] {
  return section.flatMap(({ line, markup }) => {
    const bulleted = BULLETED_HEADER.exec(markup)?.[1];
    const name = bulleted === undefined ? HEADER.exec(markup)?.[1]?.trim() : unquoted(bulleted);
    return name === undefined ? [] : { section: 'REMOVED', name, line };
  });
}

function renamesIn(section: DeltaLine[]): Operation[] {
  const sides = section.flatMap(({ line, markup }) => {
    const [, side, name = ''] = RENAME.exec(markup) ?? [];
    return side ? { side, name: unquoted(name), line } : [];
  });
  return sides.flatMap(({ side, name, line }, index) => {
    const next = sides[index + 1];
    const isPair = side === 'FROM' && next?.side === 'TO';
    return isPair ? { section: 'RENAMED', name, line, newName: next.name } : [];
  });
}

/** The requirements of a main spec, by name. */
export function readRequirements(text: string): Map<string, Requirement> {
  return new Map(requirementsIn(sectionsOf(text)('REQUIREMENTS')).map((it) => [it.name, it]));
}

/** The operations of a delta, in the order in which archiving applies them. */
export function readDelta(text: string): Operation[] {
  const section = sectionsOf(text);
  const blocks = (kind: 'ADDED' | 'MODIFIED'): Operation[] =>
    requirementsIn(section(`${kind} REQUIREMENTS`)).map((it) => ({ section: kind, ...it }));
  return [
    ...renamesIn(section('RENAMED REQUIREMENTS')),
    ...removalsIn(section('REMOVED REQUIREMENTS')),
    ...blocks('MODIFIED'),
    ...blocks('ADDED'),
  ];
}
