import { textField } from './front-matter.js';
import type { SpecDocument } from './spec.js';
import { eachLineOf } from './steps.js';

const ISO_TIME =
  /(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:[.,]\d{1,9})? ?(Z|[+-]\d\d:?\d\d)?/g;
/** As web servers log it: 10/Oct/2025:13:55:36 -0700. */
const ACCESS_LOG_TIME = /(\d\d)\/([A-Z][a-z]{2})\/(\d{4}):(\d\d:\d\d:\d\d)(?: ([+-]\d{4}))?/g;

/** A time without a zone is taken as UTC, so that every machine agrees. */
function timesIn(text: string): { written: string; time: Date }[] {
  return [...text.matchAll(ISO_TIME), ...text.matchAll(ACCESS_LOG_TIME)]
    .map(([written, one = '', two = '', three = '', clock = '', zone = 'Z']) => ({
      written: written.trim(),
      time: new Date(`${one}/${two}/${three} ${clock} ${zone}`),
    }))
    .filter(({ time }) => !Number.isNaN(time.getTime()));
}

function quotedLines({ lines, snippets }: SpecDocument): { text: string; line: number }[] {
  return [
    ...snippets.flatMap(eachLineOf),
    ...lines.flatMap((text, at) =>
      text.trimStart().startsWith('>') ? { text, line: at + 1 } : [],
    ),
  ];
}

/** When a debug spec's evidence was gathered, and the line that says so. */
export function evidenceTime(
  document: SpecDocument,
): { written: string; time: Date | null; line: number } | null {
  const field = textField(document, 'observed_at');
  if (field) {
    const { text: written, line } = field;
    // A bare date may mean any time of that day.
    const [stamp] = [...timesIn(written), ...timesIn(`${written} 23:59:59`)];
    return { written, time: stamp?.time ?? null, line };
  }
  const stamps = quotedLines(document).flatMap(({ text, line }) =>
    timesIn(text).map((stamp) => ({ ...stamp, line })),
  );
  return stamps.sort((one, other) => other.time.getTime() - one.time.getTime())[0] ?? null;
}
