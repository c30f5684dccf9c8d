import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';

export const SETS = ['pull-requests', 'commits', 'warnings', 'defects'] as const;

const judgedSchema = z.object({
  rule: z.string(),
  spec: z.string(),
  subject: z.string(),
  verdict: z.enum(['worth', 'true', 'arguable', 'useless', 'false']),
});
export type Judged = z.infer<typeof judgedSchema>;

const rowSchema = z.object({
  repo: z.string(),
  base: z.string(),
  head: z.string(),
  /** Of a pull request that was blocked: what its author deserved. */
  verdict: z.optional(z.enum(['stop', 'tell', 'noise'])),
  /** The findings that were read. */
  judged: z._default(z.array(judgedSchema), []),
  /** Of a defect: where it is, and the wrong name or the file that the plan left out. */
  spec: z.optional(z.string()),
  lines: z._default(z.array(z.int()), []),
  group: z.optional(z.string()),
  needle: z._default(z.string(), ''),
});
export type Row = z.infer<typeof rowSchema>;

/** `set` is one of `SETS`, or the path of a file with rows of the same form. */
export function readRows(set: string): Row[] {
  const file = set.endsWith('.jsonl') ? set : join(import.meta.dirname, `${set}.jsonl`);
  const lines = readFileSync(file, 'utf8').trim().split('\n');
  return lines.map((line) => rowSchema.parse(JSON.parse(line)));
}

export function nameOf({ repo, head }: Row): string {
  return `${repo}@${head.slice(0, 10)}`;
}
