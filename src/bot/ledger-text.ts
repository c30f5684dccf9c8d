import { deflateSync, inflateSync } from 'node:zlib';
import * as z from 'zod/mini';
import { InfraError } from '../core/errors.js';
import { type Ledger, LEDGER_VERSION, ledgerSchema } from '../alignment/ledger.js';

const MAX_INFLATED_BYTES = 8_000_000;

/** Leaves a third of a comment for what people read. */
const MAX_LENGTH = 44_000;

const LEDGER = /<!-- pre-gauntlet-ledger v(\d+) ([A-Za-z\d+/=]+) -->/;

/** The number keeps a ledger from counting on another pull request. */
const envelopeSchema = z.object({ pullRequest: z.int(), ledger: ledgerSchema });

/** Deflated, so that 200 blockers fit in a comment; in base64, so that no text can end the comment. */
export function encodeLedger(ledger: Ledger, pullRequest: number): string {
  const data = deflateSync(JSON.stringify({ pullRequest, ledger })).toString('base64');
  return `<!-- pre-gauntlet-ledger v${LEDGER_VERSION} ${data} -->`;
}

/** Null if the comment holds no readable ledger of this pull request. */
export function decodeLedger(body: string, pullRequest: number): Ledger | null {
  const [, version, data = ''] = LEDGER.exec(body) ?? [];
  if (Number(version) > LEDGER_VERSION) {
    throw new InfraError(
      'A newer Pre-Gauntlet wrote the ledger of this pull request. Update the Action, or delete its comment to start afresh.',
    );
  }
  try {
    const json = inflateSync(Buffer.from(data, 'base64'), { maxOutputLength: MAX_INFLATED_BYTES });
    const envelope = envelopeSchema.parse(JSON.parse(json.toString()));
    return envelope.pullRequest === pullRequest ? envelope.ledger : null;
  } catch {
    return null;
  }
}

/** Makes room by forgetting what a later run can get again, and then aliases. */
export function withinLimit(ledger: Ledger): Ledger {
  const fits = (smaller: Ledger): boolean => encodeLedger(smaller, 0).length <= MAX_LENGTH;
  if (fits(ledger)) return ledger;
  if (Object.keys(ledger.head.failed).length > 0) {
    return withinLimit({ ...ledger, head: { ...ledger.head, failed: {} } });
  }
  const { reviews } = ledger.memo;
  if (reviews.length > 0) {
    const kept = reviews.slice(0, Math.floor(reviews.length * 0.8));
    return withinLimit({ ...ledger, memo: { ...ledger.memo, reviews: kept } });
  }
  const entries = ledger.entries.map((entry) => ({ ...entry, aliases: [], former: [], parts: [] }));
  if (fits({ ...ledger, entries })) return { ...ledger, entries };
  throw new InfraError('There is more to remember than a comment holds. Split the pull request.');
}
