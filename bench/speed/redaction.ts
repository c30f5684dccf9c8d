import { createRedactor } from '../../src/core/redaction.js';
import { printHeader, printRow } from './measure.js';

const [SHORT, LONG] = [100_000, 1_000_000];
/** Linear time gives 10, and quadratic time 100. */
const MAX_RATIO = 25;

/** Each starts a form and never ends it, which is what makes a pattern search again. */
const OPENINGS = [
  ...['token=${', 'token="', 'token="""', 'token_url=a', 'password: a[', 'password: |\n '],
  ...['<token>', '"token" {', '--key ', 'curl a ', 'eyJaaaaa-', '%a', 'kind: Secret\ndata:\n'],
];

const redact = createRedactor({ secrets: [], patterns: [] });

function fastest(opening: string, length: number): number {
  const text = opening.repeat(length / opening.length);
  const times = [1, 2, 3].map(() => {
    const start = performance.now();
    redact(text);
    return performance.now() - start;
  });
  return Math.min(...times);
}

printHeader(['Repeated text', `${SHORT}, ms`, `${LONG}, ms`, 'Ratio']);
for (const opening of OPENINGS) {
  const [short, long] = [fastest(opening, SHORT), fastest(opening, LONG)];
  printRow([
    JSON.stringify(opening),
    Math.round(short),
    Math.round(long),
    (long / short).toFixed(1),
  ]);
  if (long / short > MAX_RATIO) process.exitCode = 1;
}
