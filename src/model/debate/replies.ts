import * as z from 'zod/mini';
import { jsonIn } from '../session.js';
import type { Auction } from './outcome.js';

const FRONT_MATTER = /^---\n(?:phase|plan|type|wave|depends_on|files_modified):/m;
const OPENING_FENCE = /(?:^|\n)(`{3,})(?:markdown|md|xml|yaml|text)?\n$/;

/** The plan without the greeting and the code fence that models put around it. */
export function parsePlan(reply: string): string | undefined {
  const text = reply.replaceAll('\r\n', '\n');
  const afterFence = text.startsWith('```') && text.endsWith('```') ? text.indexOf('\n') + 1 : 0;
  const found = text.search(FRONT_MATTER);
  const start = found < 0 ? afterFence : found;
  const fence = OPENING_FENCE.exec(text.slice(Math.max(start - 40, 0), start))?.[1];
  const end = fence ? text.lastIndexOf(`\n${fence}`) : -1;
  const plan = text.slice(found < 0 && !fence ? 0 : start, end >= start ? end : undefined).trim();
  return plan === '' ? undefined : `${plan}\n`;
}

export function parseJudgement(reply: string, plans: number): Auction | undefined {
  const schema = z.object({
    winner: z.pipe(
      z.union([z.number(), z.pipe(z.string(), z.transform(Number))]),
      z.int().check(z.gte(1), z.lte(plans)),
    ),
    reason: z.catch(z.string(), ''),
  });
  return jsonIn(reply, schema);
}
